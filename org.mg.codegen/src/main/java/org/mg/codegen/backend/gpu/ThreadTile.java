package org.mg.codegen.backend.gpu;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * One thread's totals of a product. Its rows are adjacent, so that it reads them in pairs. Its columns alternate with
 * those of its neighbours, so that their reads fall into different banks, and their writes coalesce.
 */
final class ThreadTile {
    /** Code that costs more than this is not repeated for each row. */
    private static final int MAX_UNROLLED_COST = 8;

    interface Visitor {
        /** The row and the column count from the corner of the block's tile. */
        void visit(Val row, Val column, Val total);
    }

    private final Threads threads;
    private final Code code;
    private final Nest nest;

    private final Factor columns;
    private final boolean fuses;
    private final Val firstRow;
    private final Val firstColumn;
    private final List<List<Code.Cell>> totals;

    ThreadTile(Threads threads, Nest nest, Factor rows, Factor columns, boolean fuses) {
        this.threads = threads;
        this.code = threads.code();
        this.nest = nest;

        this.columns = columns;
        this.fuses = fuses;
        this.firstRow = code.mul(code.div(threads.thread(), Val.of(columns.threads())), Val.of(rows.perThread()));
        this.firstColumn = code.rem(threads.thread(), Val.of(columns.threads()));
        this.totals = Stream.generate(() -> Stream.generate(() -> code.cell(code.real(0)))
                        .limit(columns.perThread())
                        .toList())
                .limit(rows.perThread())
                .toList();
    }

    /** Adds the terms in one buffer of the panels, in ascending order. */
    void multiply(Panel left, Panel right, Val buffer) {
        SizeFormula terms = FlatLoops.reductions(nest).count();
        for (int term = 0; term < Panel.DEPTH && !terms.isAtMost(term); term++) {
            List<Val> a = left.readAdjacent(buffer, term, firstRow);
            List<Val> b = right.readAlternating(buffer, term, firstColumn);
            for (int i = 0; i < a.size(); i++) {
                for (int j = 0; j < b.size(); j++) {
                    add(totals.get(i).get(j), a.get(i), b.get(j));
                }
            }
        }
    }

    private void add(Code.Cell total, Val a, Val b) {
        total.set(fuses ? code.apply(Opcode.MUL_ADD, a, b, total.get()) : code.add(total.get(), code.mul(a, b)));
    }

    /** Gives each total that is NaN a new value, from its row and column in the block's tile. */
    void replaceNans(BinaryOperator<Val> replacement) {
        List<Code.Cell> all = totals.stream().flatMap(List::stream).toList();
        Val sum = all.stream().map(Code.Cell::get).reduce(code::add).orElseThrow();
        Val perRow = Val.of(columns.perThread());
        // A loop cannot index registers, so the totals rotate through the first.
        code.when(
                code.isNan(sum),
                () -> code.loop(threads.value(SizeFormula.of(all.size())), i -> {
                    Code.Cell first = all.getFirst();
                    code.when(
                            code.isNan(first.get()),
                            () -> first.set(replacement.apply(
                                    code.add(firstRow, code.div(i, perRow)),
                                    code.add(firstColumn, code.mul(code.rem(i, perRow), Val.of(columns.threads()))))));
                    List<Val> values = Each.map(all, Code.Cell::get);
                    IntStream.range(0, all.size()).forEach(k -> all.get(k).set(values.get((k + 1) % all.size())));
                }));
    }

    /** Hands each total to a visitor whose code has this cost. The totals are lost. */
    void each(int cost, Visitor visitor) {
        if (cost <= MAX_UNROLLED_COST) {
            for (int i = 0; i < totals.size(); i++) {
                visit(Val.of(i), totals.get(i), visitor);
            }
        } else {
            // A loop cannot index registers, so the rows move up through the first.
            code.loop(threads.value(SizeFormula.of(totals.size())), i -> {
                visit(i, totals.getFirst(), visitor);
                moveUp();
            });
        }
    }

    private void visit(Val row, List<Code.Cell> line, Visitor visitor) {
        for (int j = 0; j < line.size(); j++) {
            Val column = code.add(firstColumn, Val.of((long) j * columns.threads()));
            visitor.visit(code.add(firstRow, row), column, line.get(j).get());
        }
    }

    private void moveUp() {
        for (int i = 1; i < totals.size(); i++) {
            for (int j = 0; j < columns.perThread(); j++) {
                totals.get(i - 1).get(j).set(totals.get(i).get(j).get());
            }
        }
    }
}
