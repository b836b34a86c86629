package org.mg.codegen.mlir.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Reads functions, calls, branches, loops and kernels. Each form gives its results' types. */
record ControlParser(OpDraft op, Cursor in) {
    private static final Pattern KERNEL_ATTRIBUTES = Pattern.compile("\\{\\s*+shared_loops");

    List<MlirType> function() {
        if (in.sees("private") || in.sees("public") || in.sees("nested")) {
            op.attributes.put("sym_visibility", new Attribute.Text(in.name()));
        }
        in.expect("@");
        op.attributes.put("sym_name", new Attribute.Text(in.name()));
        List<Parser.Argument> arguments = new ArrayList<>();
        List<Attribute.Dictionary> ofEach = new ArrayList<>();
        List<MlirType> inputs = in.list("(", () -> parameter(arguments, ofEach), ")");
        if (Each.any(ofEach, own -> !own.entries().isEmpty())) {
            op.attributes.put("arg_attrs", new Attribute.Array(ofEach));
        }
        List<MlirType> results = in.accept("->") ? op.types.results() : List.of();
        op.attributes.put("function_type", new Attribute.Signature(inputs, results));
        if (in.accept("attributes")) {
            op.readAttributes();
        }
        if (in.sees("{")) {
            op.regions.add(op.parser.region(arguments));
        }
        return List.of();
    }

    private MlirType parameter(List<Parser.Argument> named, List<Attribute.Dictionary> ofEach) {
        if (in.sees("%")) {
            named.add(op.parser.argument());
            ofEach.add(new Attribute.Dictionary(named.getLast().attributes()));
            return named.getLast().value().type();
        }
        MlirType type = op.types.type();
        ofEach.add(new Attribute.Dictionary(op.parser.attributes.dictionary()));
        return type;
    }

    List<MlirType> call() {
        in.expect("@");
        op.attributes.put("callee", new Attribute.Reference(in.name()));
        op.readOperands("(", ")");
        op.readAttributes();
        in.expect(":");
        return op.readSignature();
    }

    List<MlirType> loop() {
        Span counter = op.parser.valueName();
        for (String before : List.of("=", "to", "step")) {
            in.expect(before);
            op.readOperand();
        }
        List<Parser.Argument> arguments = new ArrayList<>(
                List.of(Parser.argument(counter, op.operands.getFirst().type())));
        List<MlirType> results = List.of();
        if (in.accept("iter_args")) {
            arguments.addAll(in.list("(", this::carried, ")"));
            in.expect("->");
            results = op.types.results();
        }
        if (in.accept(":")) {
            op.requireTypes(op.operands.subList(0, 1), List.of(op.types.type()));
        }
        readBody(arguments, results);
        op.readAttributes();
        return results;
    }

    List<MlirType> branch() {
        op.readOperand();
        List<MlirType> results = in.accept("->") ? op.types.results() : List.of();
        readBody(List.of(), results);
        if (in.accept("else")) {
            readBody(List.of(), results);
        }
        op.readAttributes();
        return results;
    }

    /** A yield of nothing may be left out. */
    private void readBody(List<Parser.Argument> arguments, List<MlirType> results) {
        MlirRegion body = op.parser.region(arguments);
        boolean isImplied = results.isEmpty()
                && !Each.any(body.operations(), inner -> inner.name().equals("scf.yield"));
        List<MlirOp> end = isImplied ? List.of(op.implied("scf.yield", List.of(), List.of())) : List.of();
        op.regions.add(new MlirRegion(body.arguments(), Each.concat(body.operations(), end)));
    }

    List<MlirType> whileLoop() {
        List<Parser.Argument> arguments = in.sees("(") ? in.list("(", this::carried, ")") : List.of();
        in.expect(":");
        List<MlirType> results = op.readSignature();
        op.regions.add(op.parser.region(arguments));
        in.expect("do");
        op.regions.add(op.parser.region(List.of()));
        if (in.accept("attributes")) {
            op.readAttributes();
        }
        return results;
    }

    List<MlirType> condition() {
        in.expect("(");
        op.readOperand();
        in.expect(")");
        op.readAttributes();
        if (in.sees("%")) {
            op.readOperands();
            in.expect(":");
            op.requireTypes(op.operands.subList(1, op.operands.size()), op.types.types());
        }
        return List.of();
    }

    private Parser.Argument carried() {
        Span inside = op.parser.valueName();
        in.expect("=");
        op.readOperand();
        return Parser.argument(inside, op.operands.getLast().type());
    }

    List<MlirType> kernel() {
        if (in.sees(KERNEL_ATTRIBUTES)) {
            op.readAttributes();
        }
        List<MlirType> results = in.accept("->") ? op.types.results() : List.of();
        op.regions.add(op.parser.region(List.of()));
        return results;
    }
}
