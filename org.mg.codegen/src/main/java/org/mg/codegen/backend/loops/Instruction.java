package org.mg.codegen.backend.loops;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** A statement of the loop IR. Control flow is structured; a register is visible to the end of its block. */
public sealed interface Instruction {
    record Compute(Val.Register result, Opcode opcode, List<Val> operands) implements Instruction {}

    record Store(Val value, Val address) implements Instruction {}

    /** The result's type is VOID where there is none. */
    record Call(Val.Register result, String routine, List<Val> arguments) implements Instruction {}

    /** Counts up from {@code from} while below {@code to}. */
    record For(Val.Register counter, Val from, Val to, Val step, List<Instruction> body) implements Instruction {}

    record If(Val condition, List<Instruction> then, List<Instruction> otherwise) implements Instruction {}

    /** Leaves the innermost loop. */
    record Break() implements Instruction {}

    record Return(Optional<Val> value) implements Instruction {}

    /** What follows in the text comes from this source, or else from that of the routine as a whole. */
    record From(Optional<Span> source) implements Instruction {}

    /** Visits each instruction of a block and of the blocks in it. */
    static void walk(List<Instruction> block, Consumer<Instruction> visitor) {
        for (Instruction instruction : block) {
            visitor.accept(instruction);
            if (instruction instanceof For loop) {
                walk(loop.body(), visitor);
            } else if (instruction instanceof If branch) {
                walk(branch.then(), visitor);
                walk(branch.otherwise(), visitor);
            }
        }
    }

    /** Those that a block uses and does not define. */
    static List<Val.Register> freeRegisters(List<Instruction> block) {
        Set<Val.Register> used = new LinkedHashSet<>();
        Set<Val.Register> defined = new HashSet<>();
        walk(block, instruction -> {
            Each.only(Val.Register.class, instruction.inputs().stream()).forEach(used::add);
            switch (instruction) {
                case Compute compute -> defined.add(compute.result);
                case Call call -> defined.add(call.result);
                case For loop -> defined.add(loop.counter);
                case Store _, If _, Break _, Return _, From _ -> {}
            }
        });
        used.removeAll(defined);
        return List.copyOf(used);
    }

    /** The values that this reads, apart from those in its blocks. */
    default List<Val> inputs() {
        return switch (this) {
            case Compute compute -> compute.operands();
            case Store(Val value, Val address) -> List.of(value, address);
            case Call call -> call.arguments();
            case For loop -> List.of(loop.from(), loop.to(), loop.step());
            case If branch -> List.of(branch.condition());
            case Return(Optional<Val> value) -> value.stream().toList();
            case Break _, From _ -> List.of();
        };
    }
}
