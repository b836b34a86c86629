package org.mg.codegen.mlir.write;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.I1;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Branches and loops, as the operations of {@code scf}. */
record ControlWriter(BlockWriter blocks, Emitter out, Op op) {
    void write(OpKind.Control control) {
        switch (control) {
            case OpKind.If choice -> branch(choice);
            case OpKind.Loop loop -> loop(loop);
            case OpKind.While loop -> whileLoop(loop);
            case OpKind.Mapping _ -> throw new IllegalArgumentException("map has outlived its pass");
        }
    }

    private List<MlirType> resultTypes() {
        return Each.map(op.results(), out::type);
    }

    /** Gives what it yields, in the types of the op's results. */
    private List<MlirValue> body(Block block) {
        blocks.nested().write(block);
        out.at(op.span());
        return Streams.zip(out.values(block.yields()).stream(), resultTypes().stream(), out::cast)
                .toList();
    }

    private void branch(OpKind.If choice) {
        MlirValue condition = blocks.conditions().holds(choice.condition());
        List<MlirRegion> arms =
                Each.map(choice.regions(), arm -> out.region(List.of(), "scf.yield", () -> body(arm.block())));
        boolean needsElse =
                !op.results().isEmpty() || arms.getLast().operations().size() > 1;
        List<MlirValue> results =
                out.add("scf.if", List.of(condition), Map.of(), resultTypes(), arms.subList(0, needsElse ? 2 : 1));
        out.bind(op.results(), results);
        for (Symbol size : choice.sizes()) {
            int holder = Each.positions(
                            op.results(), result -> result.shape().dims().contains(Dim.of(size)))
                    .getFirst();
            int axis = op.results().get(holder).shape().dims().indexOf(Dim.of(size));
            out.defer(size, () -> out.dimension(results.get(holder), axis));
        }
    }

    private void loop(OpKind.Loop loop) {
        List<MlirValue> operands =
                Each.concat(out.sizes(List.of(Dim.ZERO, loop.count(), Dim.ONE)), out.values(op.operands()));
        MlirRegion body = out.region(enter(loop), "scf.yield", () -> body(loop.body()));
        out.bind(op.results(), out.add("scf.for", operands, Map.of(), resultTypes(), List.of(body)));
    }

    /** It carries its counter before the tensors. Its first region only tests the counter and the flag. */
    private void whileLoop(OpKind.While loop) {
        List<MlirValue> operands = Each.concat(List.of(out.size(Dim.ZERO)), out.values(op.operands()));
        Optional<MlirValue> limit =
                Optional.of(loop.count()).filter(count -> !count.is(Dim.MAX)).map(out::size);
        List<MlirValue> tested = arguments();
        MlirRegion test = out.region(tested, "scf.condition", () -> {
            MlirValue flag = out.compareToZero("une", tested.get(1));
            MlirValue goesOn = limit.map(
                            count -> out.add("arith.andi", I1, flag, out.compare("slt", tested.getFirst(), count)))
                    .orElse(flag);
            return Each.concat(List.of(goesOn), tested);
        });
        List<MlirValue> inside = enter(loop);
        MlirRegion body = out.region(inside, "scf.yield", () -> {
            List<MlirValue> next = body(loop.body());
            return Each.concat(List.of(out.add("arith.addi", INDEX, inside.getFirst(), out.size(Dim.ONE))), next);
        });
        List<MlirValue> results =
                out.add("scf.while", operands, Map.of(), MlirValue.types(inside), List.of(test, body));
        out.defer(loop.trips(), results::getFirst);
        out.bind(op.results(), results.subList(1, results.size()));
    }

    /** A counter, and the carried tensors. */
    private List<MlirValue> arguments() {
        return Each.map(Each.concat(List.of(INDEX), resultTypes()), MlirValue::new);
    }

    /** Gives the body's arguments. */
    private List<MlirValue> enter(OpKind.Repeat loop) {
        List<MlirValue> arguments = arguments();
        out.defer(loop.counter(), arguments::getFirst);
        out.bind(loop.carried(), arguments.subList(1, arguments.size()));
        return arguments;
    }
}
