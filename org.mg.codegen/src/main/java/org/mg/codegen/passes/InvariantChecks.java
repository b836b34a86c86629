package org.mg.codegen.passes;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Region;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * Checks indices only in a loop's first iteration, if the loop does not change them, as with the labels of a training loop. On a
 * GPU each check makes the host wait. It stays in its place, so it fails just when it did before.
 */
public final class InvariantChecks {
    private InvariantChecks() {}

    public static Program run(Program program) {
        return program.map(function -> function.with(inLoopsOf(function.body())));
    }

    private static Block inLoopsOf(Block block) {
        return new Block(
                Each.map(
                        block.mapBodies(InvariantChecks::inLoopsOf).ops(),
                        op -> op.kind() instanceof OpKind.Repeat loop
                                ? op.mapBodies(body -> new Block(
                                        Each.map(body.ops(), inner -> onceIfInvariant(inner, loop)), body.yields()))
                                : op),
                block.yields());
    }

    private static Op onceIfInvariant(Op op, OpKind.Repeat loop) {
        if (!(op.kind() instanceof OpKind.CheckWhole check)
                || !loop.region().captured().contains(op.operand(0))) {
            return op;
        }
        Set<Symbol> fromOutside = loop.region().captured().stream()
                .flatMap(tensor -> tensor.shape().dims().stream())
                .flatMap(Dim::symbols)
                .collect(Collectors.toSet());
        return Stream.of(check.low(), check.high()).flatMap(Dim::symbols).allMatch(fromOutside::contains)
                ? new Op(
                        new OpKind.If(Dim.of(loop.counter()), List.of(region(), region(op)), List.of()),
                        List.of(),
                        List.of(),
                        op.span())
                : op;
    }

    private static Region region(Op... ops) {
        return Region.of(List.of(), List.of(), new Block(List.of(ops), List.of()));
    }
}
