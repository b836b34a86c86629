package org.mg.codegen.ir.text;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.loops.Unit;

/** The mg IR and the structured IR as text, in MLIR's spelling. */
public final class IrPrinter {
    private final Listing.Builder out = new Listing.Builder();
    private final Map<Func, String> functions = new HashMap<>();
    private final Set<String> taken = new HashSet<>(Set.of("main"));
    private Names names = new Names();

    private IrPrinter() {}

    public static Listing print(Program program) {
        IrPrinter printer = new IrPrinter();
        for (Func function : program.functions()) {
            printer.function(function, program.main().equals(Optional.of(function)));
        }
        return printer.out.build();
    }

    private void function(Func function, boolean isMain) {
        String wish = Unit.identifier(function.name());
        String name = isMain || taken.add(wish) ? wish : wish + "." + functions.size();
        functions.put(function, name);
        names = new Names();
        List<Tensor> parameters = function.parameters();
        IntStream.range(0, parameters.size()).forEach(i -> names.parameter(parameters.get(i), i));
        String inputs = Stream.concat(
                        function.head().sizes().stream().map(symbol -> names.of(symbol) + ": index"),
                        parameters.stream().map(parameter -> names.of(parameter) + ": " + Names.type(parameter)))
                .collect(joining(", "));
        List<Tensor> results = function.body().yields();
        List<String> types = Stream.concat(
                        results.stream().map(Names::type),
                        function.sizeResults().stream().map(_ -> "index"))
                .toList();
        String arrow = types.isEmpty()
                ? ""
                : " -> " + (types.size() == 1 ? types.getFirst() : "(" + String.join(", ", types) + ")");
        if (out.lines() > 0) {
            out.line("");
        }
        int start = out.lines();
        line(0, "func.func @" + name + "(" + inputs + ")" + arrow + " {" + shapes(parameters));
        function.body().ops().forEach(op -> op(1, op));
        String values = Stream.concat(
                        results.stream().map(names::of),
                        function.sizeResults().stream().map(names::of))
                .collect(joining(", "));
        line(1, "func.return" + (types.isEmpty() ? "" : " " + values + " : " + String.join(", ", types)));
        line(0, "}");
        out.link(List.of(function.head().span()), start);
    }

    private void op(int depth, Op op) {
        int start = out.lines();
        OpText text = new OpText(names, op);
        switch (op.kind()) {
            case OpKind.Arithmetic arithmetic -> define(depth, op, text.of(arithmetic));
            case OpKind.Effect effect -> define(depth, op, text.of(effect));
            case OpKind.Alias alias -> define(depth, op, text.of(alias));
            case OpKind.Constant(var values) -> define(depth, op, text.constant(values));
            case OpKind.Empty _ -> define(depth, op, GenericText.empty(names, op.result()));
            case OpKind.Call call -> {
                String arguments = Stream.concat(
                                call.sizes().stream().map(names::of),
                                op.operands().stream().map(names::of))
                        .collect(joining(", "));
                define(
                        depth,
                        op,
                        "func.call @" + functions.get(call.callee()) + "(" + arguments + ") : ("
                                + names.types(op.operands()) + ") -> (" + names.types(op.results()) + ")");
            }
            case OpKind.Loop loop -> loop(depth, op, loop);
            case Kernel kernel -> kernel(depth, kernel);
        }
        out.link(List.of(op.span()), start);
    }

    private void loop(int depth, Op op, OpKind.Loop loop) {
        String carried = IntStream.range(0, loop.carried().size())
                .mapToObj(i -> names.of(loop.carried().get(i)) + " = " + names.of(op.operand(i)))
                .collect(joining(", ", " iter_args(", ") -> (" + names.types(op.results()) + ")"));
        define(
                depth,
                op,
                "scf.for " + names.of(loop.counter()) + " = 0 to " + names.of(loop.count())
                        + (op.results().isEmpty() ? "" : carried) + " {");
        loop.body().ops().forEach(inner -> op(depth + 1, inner));
        line(depth + 1, ("scf.yield " + names.typed(loop.body().yields())).strip());
        line(depth, "}");
    }

    private void kernel(int depth, Kernel kernel) {
        boolean grouped = kernel.stages().size() > 1;
        if (grouped) {
            line(depth, "mg.kernel shared_loops = " + kernel.shared() + " {");
        }
        for (Generic stage : kernel.stages()) {
            int start = out.lines();
            String indent = "  ".repeat(grouped ? depth + 1 : depth);
            new GenericText(names, stage).write((text, sources) -> out.line(indent + text, sources));
            out.link(List.of(stage.span()), start);
        }
        if (grouped) {
            line(depth, "}");
        }
    }

    private void define(int depth, Op op, String text) {
        String defined = Stream.concat(
                        op.results().stream().map(names::of),
                        op.kind().defines().stream().map(names::of))
                .collect(joining(", "));
        line(depth, (defined.isEmpty() ? "" : defined + " = ") + text + shapes(op.results()));
    }

    /** What the types' question marks stand for. */
    private String shapes(List<Tensor> tensors) {
        return tensors.stream().allMatch(tensor -> tensor.shape().isStatic())
                ? ""
                : "  // "
                        + Names.join(
                                tensors,
                                tensor -> "[" + names.sizes(tensor.shape().dims()) + "]");
    }

    private void line(int depth, String text) {
        out.line("  ".repeat(depth) + text);
    }
}
