package org.mg.codegen.ir.text;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.source.Span;

/** A structured op, spelled as {@code linalg.generic} with its destination made explicit. */
record GenericText(Names names, Generic generic) {
    /** Gives each line, with the source of a part that was fused in. */
    void write(BiConsumer<String, List<Span>> out) {
        List<String> lines = new ArrayList<>();
        Tensor result = generic.result();
        String type = Names.type(result);
        String destination = destination(lines);
        List<Access> reads = generic.reads();
        int depth = generic.extents().size();
        String maps = Names.join(
                Stream.concat(reads.stream(), Stream.of(generic.output())).toList(),
                access -> names.map(depth, access.indices()));
        String iterators = Names.join(
                IntStream.range(0, depth).boxed().toList(),
                loop -> loop < generic.parallel() ? "\"parallel\"" : "\"reduction\"");
        String ins = reads.isEmpty() ? "" : "ins(" + names.typed(Lists.transform(reads, Access::tensor)) + ") ";
        String arguments = IntStream.range(0, reads.size())
                .mapToObj(i -> "%in" + i + ": f64, ")
                .collect(joining());
        lines.add(names.of(result) + " = linalg.generic {indexing_maps = [" + maps + "], iterator_types = [" + iterators
                + "]}");
        lines.add("    " + ins + "outs(" + destination + " : " + type + ") {  // loops of "
                + names.sizes(generic.extents()));
        lines.add("^bb0(" + arguments + "%out: f64):");
        lines.forEach(line -> out.accept(line, List.of()));
        payload(reads, out);
        out.accept("} -> " + type, List.of());
    }

    private String destination(List<String> lines) {
        Tensor result = generic.result();
        if (generic.start() instanceof Generic.Existing(Tensor tensor)) {
            return names.of(tensor);
        }
        String empty = names.of(new Tensor(result.shape()));
        lines.add(empty + " = " + empty(names, result));
        if (!(generic.start() instanceof Generic.Filled(double value))) {
            return empty;
        }
        String filled = names.of(new Tensor(result.shape()));
        String type = Names.type(result);
        lines.add(filled + " = linalg.fill ins(" + Names.number(value) + " : f64) outs(" + empty + " : " + type
                + ") -> " + type);
        return filled;
    }

    static String empty(Names names, Tensor tensor) {
        return "tensor.empty("
                + names.sizes(tensor.shape().dims().stream()
                        .filter(dim -> !dim.isStatic())
                        .toList()) + ") : " + Names.type(tensor);
    }

    private void payload(List<Access> reads, BiConsumer<String, List<Span>> out) {
        List<String> defined = new ArrayList<>();
        List<String> values = new ArrayList<>();
        UnaryOperator<String> define = expression -> {
            defined.add("%x" + defined.size());
            out.accept(
                    "  " + defined.getLast() + " = " + expression + " : f64",
                    List.of(generic.payload().origins().getOrDefault(values.size(), generic.span())));
            return defined.getLast();
        };
        for (Payload.Node<Generic.Source> node : generic.payload().nodes()) {
            values.add(
                    switch (node) {
                        case Payload.Accumulator<Generic.Source> _ -> "%out";
                        case Payload.Leaf<Generic.Source> leaf ->
                            switch (leaf.value()) {
                                case Generic.Read(Access access) -> "%in" + reads.indexOf(access);
                                case Generic.Literal(double value) ->
                                    define.apply("arith.constant " + Names.number(value));
                                case Generic.Position(Index.Affine index) ->
                                    define.apply("mg.position " + names.index(index));
                            };
                        case Payload.Apply<Generic.Source> apply ->
                            define.apply(name(apply.function()) + " " + Names.join(apply.operands(), values::get));
                        case Payload.MultiplyAdd<Generic.Source> sum ->
                            define.apply("mg.muladd " + Names.join(List.of(sum.a(), sum.b(), sum.c()), values::get));
                    });
        }
        out.accept("  linalg.yield " + values.getLast() + " : f64", List.of());
    }

    private static String name(ScalarFunction function) {
        return switch (function) {
            case ADD, SUB, MUL, DIV, NEG, MAXIMUM, MINIMUM -> "arith." + function.mnemonic() + "f";
            case ABS, POW -> "math." + function.mnemonic() + "f";
            case EXP, LOG, LOG1P, SQRT, TANH, ERF, SIN, COS, FLOOR -> "math." + function.mnemonic();
            default -> "mg." + function.mnemonic();
        };
    }
}
