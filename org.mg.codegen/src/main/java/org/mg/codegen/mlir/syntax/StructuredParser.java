package org.mg.codegen.mlir.syntax;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.util.Each;

/** Reads the operations that have {@code ins} and {@code outs}. Each form gives its results' types. */
record StructuredParser(OpDraft op, Cursor in) {
    private static final Pattern SHORT_PAYLOAD = Pattern.compile("\\{\\s*+(arith|math)\\.");

    List<MlirType> read(OpSyntax form) {
        Optional<String> combiner = form == OpSyntax.AXES && in.sees(SHORT_PAYLOAD)
                ? Optional.of(in.bracketed("{", "}"))
                : Optional.empty();
        traits();
        if (in.accept("ins")) {
            typedOperands();
        }
        in.expect("outs");
        List<MlirType> outputs = MlirValue.types(typedOperands());
        if (form == OpSyntax.AXES) {
            axes(combiner);
            return outputs;
        } else if (form == OpSyntax.NAMED) {
            op.readAttributes();
        } else {
            payload();
        }
        if (!in.accept("->") || !(in.sees("(") ? op.types.results() : op.types.types()).equals(outputs)) {
            throw op.misfit("must end with the types of its outs: -> " + AttributeSpelling.results(outputs));
        }
        return outputs;
    }

    private void traits() {
        int start = in.position();
        if (in.accept("indexing_maps")) {
            in.expect("=");
            op.attributes.put("indexing_maps", op.parser.attributes.attribute());
        } else if (in.sees("#")) {
            if (!(op.parser.attributes.attribute() instanceof Attribute.Dictionary(Map<String, Attribute> entries))) {
                throw in.error(start, "expected attributes in {...}");
            }
            op.attributes.putAll(entries);
        }
        op.readAttributes();
    }

    private void payload() {
        if (op.name.equals("mg.generic") && in.accept("sizes")) {
            op.readOperands("(", ")");
        }
        if (in.accept("attrs")) {
            in.expect("=");
            op.readAttributes();
        }
        op.regions.add(op.parser.region(List.of()));
    }

    private void axes(Optional<String> combiner) {
        if (!op.name.equals("linalg.map")) {
            String key = op.name.equals("linalg.transpose") ? "permutation" : "dimensions";
            in.expect(key);
            in.expect("=");
            op.attributes.put(key, new Attribute.Integers(in.list("[", in::integer, "]")));
        }
        op.readAttributes();
        if (combiner.isPresent()) {
            op.regions.add(shortPayload(combiner.get()));
        } else if (op.name.equals("linalg.map") || op.name.equals("linalg.reduce")) {
            op.regions.add(op.parser.region(in.list("(", op.parser::argument, ")")));
        }
    }

    /** What <code>{ arith.addf }</code> stands for. A reduction's accumulator comes first. */
    private MlirRegion shortPayload(String combiner) {
        List<MlirValue> arguments = Each.map(op.operands, _ -> new MlirValue(MlirType.Scalar.of(op.types.precision())));
        List<MlirValue> inputs =
                op.name.equals("linalg.map") ? arguments.subList(0, arguments.size() - 1) : arguments.reversed();
        List<MlirValue> result = List.of(new MlirValue(MlirType.Scalar.of(op.types.precision())));
        return new MlirRegion(
                arguments,
                List.of(op.implied(combiner, inputs, result), op.implied("linalg.yield", result, List.of())));
    }

    /** {@code (%a, %b : A, B)} */
    private List<MlirValue> typedOperands() {
        in.expect("(");
        List<MlirValue> values = in.sees(")") ? List.of() : in.separated(op.parser::operand);
        if (!values.isEmpty()) {
            in.expect(":");
            op.requireTypes(values, op.types.types());
        }
        in.expect(")");
        op.operands.addAll(values);
        return values;
    }
}
