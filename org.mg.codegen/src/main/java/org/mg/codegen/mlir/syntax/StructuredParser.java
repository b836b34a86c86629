package org.mg.codegen.mlir.syntax;

import static org.mg.codegen.mlir.syntax.Type.Scalar.F64;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.util.Each;

/** Reads the operations that have {@code ins} and {@code outs}. Each form gives its results' types. */
record StructuredParser(Draft op, Cursor in) {
    private static final Pattern SHORT_PAYLOAD = Pattern.compile("\\{\\s*+(arith|math)\\.");

    List<Type> read(Form form) {
        Optional<String> combiner =
                form == Form.AXES && in.sees(SHORT_PAYLOAD) ? Optional.of(in.bracketed("{", "}")) : Optional.empty();
        traits();
        if (in.accept("ins")) {
            typedOperands();
        }
        in.expect("outs");
        List<Type> outputs = Value.types(typedOperands());
        if (form == Form.AXES) {
            axes(combiner);
            return outputs;
        } else if (form == Form.NAMED) {
            op.readAttributes();
        } else {
            payload();
        }
        if (!in.accept("->") || !(in.sees("(") ? op.types.results() : op.types.types()).equals(outputs)) {
            throw op.misfit("must end with the types of its outs: -> " + Literals.results(outputs));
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
        op.region = Optional.of(op.parser.region(List.of()));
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
            op.region = Optional.of(shortPayload(combiner.get()));
        } else if (op.name.equals("linalg.map") || op.name.equals("linalg.reduce")) {
            op.region = Optional.of(op.parser.region(in.list("(", op.parser::argument, ")")));
        }
    }

    /** What <code>{ arith.addf }</code> stands for. A reduction's accumulator comes first. */
    private Region shortPayload(String combiner) {
        List<Value> arguments = Each.map(op.operands, _ -> new Value(F64));
        List<Value> inputs =
                op.name.equals("linalg.map") ? arguments.subList(0, arguments.size() - 1) : arguments.reversed();
        List<Value> result = List.of(new Value(F64));
        return new Region(
                arguments,
                List.of(op.implied(combiner, inputs, result), op.implied("linalg.yield", result, List.of())));
    }

    /** {@code (%a, %b : A, B)} */
    private List<Value> typedOperands() {
        in.expect("(");
        List<Value> values = in.sees(")") ? List.of() : in.separated(op.parser::operand);
        if (!values.isEmpty()) {
            in.expect(":");
            op.requireTypes(values, op.types.types());
        }
        in.expect(")");
        op.operands.addAll(values);
        return values;
    }
}
