package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;

/** What all the blocks of a program share while it is written. */
final class ProgramDraft {
    enum Fault {
        NONE,
        /** A term has another shape than its place asks for, or an index is off. That may or may not be an error. */
        SLIP,
        /** One line certainly has a shape error. */
        PLANTED
    }

    final Dice dice;
    final Fault fault;

    /** Without gradients and inexact functions, so that {@code --strict-fp} must give the interpreter's bits. */
    final boolean exact;

    /** With {@code ?}. */
    final boolean loose;

    /** With NaN, infinities and -0, and with arguments outside a function's domain. */
    final boolean wild;

    /** Large enough for threads, several tiles and the packed product. */
    final boolean large;

    /** Whether its lines are written out many times, so that none may declare a dimension. */
    boolean isRepeated;

    final List<String> params = new ArrayList<>();
    final List<Defs.Def> defs = new ArrayList<>();
    final List<String> definitions = new ArrayList<>();

    private int serial;
    private int fuel;
    private int spare = 2;
    private int untilFault;

    ProgramDraft(Dice dice) {
        this.dice = dice;
        fault = dice.percent(6) ? Fault.PLANTED : dice.percent(16) ? Fault.SLIP : Fault.NONE;
        exact = dice.percent(40);
        loose = fault != Fault.PLANTED && dice.percent(35);
        wild = dice.percent(exact ? 60 : 35);
        large = fault == Fault.NONE && dice.percent(6);
        fuel = large ? dice.between(3, 8) : dice.percent(5) ? dice.between(20, 50) : dice.between(4, 12);
        untilFault = dice.below(fuel);
    }

    /** The most elements of a tensor, roughly. */
    long room() {
        return large ? 150_000 : 1500;
    }

    int serial() {
        return serial++;
    }

    String fresh(String stem) {
        return stem + serial();
    }

    boolean hasFuel() {
        return fuel > 0;
    }

    void burn() {
        fuel--;
    }

    /** For a part that is of no interest if it is a leaf. It works only a few times. */
    void refuel() {
        if (spare-- > 0) {
            fuel = Math.max(fuel, 2);
        }
    }

    /** True once at most. */
    boolean isTimeFor(Fault kind) {
        return fault == kind && untilFault-- == 0;
    }
}
