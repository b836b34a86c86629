package org.mg.codegen.mlir.syntax;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.I1;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import java.util.Collections;
import java.util.List;

/** Reads what follows the name of an operation, in its own {@link OpSyntax}. Each form gives its results' types. */
record OperationParser(OpDraft op, Cursor in) {
    List<MlirType> read(OpSyntax form) {
        return switch (form) {
            case FUNCTION -> new ControlParser(op, in).function();
            case CALL -> new ControlParser(op, in).call();
            case PLAIN -> plain();
            case CONVERSION -> {
                op.readOperands();
                yield conversion("to");
            }
            case UNIFORM -> uniform();
            case COMPARISON -> {
                op.attributes.put("predicate", new Attribute.Text(in.name()));
                in.expect(",");
                uniform();
                yield List.of(I1);
            }
            case CONSTANT -> constant();
            case EMPTY -> {
                op.readOperands("(", ")");
                yield List.of(finalType());
            }
            case DIM, EXTRACT -> part(form);
            case REGROUPING -> regrouping();
            case SLICE -> slice();
            case ASSERT -> {
                op.readOperand();
                in.expect(",");
                op.attributes.put("msg", new Attribute.Text(in.string()));
                op.readAttributes();
                yield List.of();
            }
            case LOOP_INDEX -> {
                op.attributes.put("dim", new Attribute.Whole(in.integer()));
                yield List.of(finalType());
            }
            case FOR -> new ControlParser(op, in).loop();
            case IF -> new ControlParser(op, in).branch();
            case WHILE -> new ControlParser(op, in).whileLoop();
            case CONDITION -> new ControlParser(op, in).condition();
            case KERNEL -> new ControlParser(op, in).kernel();
            case GENERIC, NAMED, AXES -> new StructuredParser(op, in).read(form);
        };
    }

    private List<MlirType> plain() {
        if (in.sees("%")) {
            op.readOperands();
        }
        op.readAttributes();
        if (op.operands.isEmpty() && !in.sees(":")) {
            return List.of();
        }
        in.expect(":");
        if (in.sees("(")) {
            return op.readSignature();
        } else if (op.operands.isEmpty()) {
            return op.types.types();
        }
        op.requireTypes(op.operands, op.types.types());
        return in.accept("->") ? op.types.results() : List.of();
    }

    private List<MlirType> conversion(String keyword) {
        op.requireTypes(op.operands.subList(0, 1), List.of(finalType()));
        in.expect(keyword);
        return List.of(op.types.type());
    }

    private List<MlirType> uniform() {
        op.readOperands();
        if (in.accept("fastmath")) {
            op.attributes.put("fastmath", new Attribute.Opaque("#arith.fastmath", in.bracketed("<", ">")));
        }
        MlirType type = finalType();
        List<MlirValue> alike = op.operands.subList(op.name.equals("arith.select") ? 1 : 0, op.operands.size());
        op.requireTypes(alike, Collections.nCopies(alike.size(), type));
        return op.name.equals("mg.check") ? List.of() : List.of(type);
    }

    private List<MlirType> constant() {
        op.readAttributes();
        int start = in.position();
        Attribute value = op.parser.attributes.attribute();
        op.attributes.put("value", value);
        return List.of(op.types.inPrecision(
                start, value.constantType().orElseThrow(() -> in.error(start, "expected a number or dense<...>"))));
    }

    /** A size or an element of a tensor. */
    private List<MlirType> part(OpSyntax form) {
        op.readAttributes();
        op.readOperands();
        if (form == OpSyntax.EXTRACT) {
            op.readOperands("[", "]");
        }
        op.requireTypes(op.operands.subList(0, 1), List.of(finalType()));
        return List.of(form == OpSyntax.DIM ? INDEX : MlirType.Scalar.of(op.types.precision()));
    }

    private List<MlirType> regrouping() {
        op.readOperand();
        op.attributes.put("reassociation", op.parser.attributes.attribute());
        if (op.name.equals("tensor.expand_shape")) {
            in.expect("output_shape");
            mixed("static_output_shape");
        }
        return conversion("into");
    }

    private List<MlirType> slice() {
        boolean inserts = op.name.equals("tensor.insert_slice");
        op.readOperand();
        if (inserts) {
            in.expect("into");
            op.readOperand();
        }
        List.of("static_offsets", "static_sizes", "static_strides").forEach(this::mixed);
        return conversion(inserts ? "into" : "to");
    }

    private void mixed(String key) {
        op.attributes.put(key, new Attribute.Integers(in.list("[", this::numberOrOperand, "]")));
    }

    private long numberOrOperand() {
        if (!in.sees("%")) {
            return in.integer();
        }
        op.readOperand();
        return Attribute.Integers.OPERAND;
    }

    /** {@code {attributes} : T} */
    private MlirType finalType() {
        op.readAttributes();
        in.expect(":");
        return op.types.type();
    }
}
