package org.mg.codegen.mlir.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** An operation while it is being read, and the phrases that several of its forms have in common. */
final class OpDraft {
    final Parser parser;
    final Cursor in;
    final TypeParser types;
    final String name;
    final List<MlirValue> operands = new ArrayList<>();
    final Map<String, Attribute> attributes = new LinkedHashMap<>();
    final List<MlirRegion> regions = new ArrayList<>();
    private final Span span;

    OpDraft(Parser parser, String name, Span span) {
        this.parser = parser;
        this.in = parser.in;
        this.types = parser.types;
        this.name = name;
        this.span = span;
    }

    /** Also reads the location that may follow. */
    MlirOp finish(List<MlirType> resultTypes, List<String> names) {
        List<MlirValue> results = IntStream.range(0, resultTypes.size())
                .mapToObj(
                        i -> new MlirValue(resultTypes.get(i), i < names.size() ? names.get(i) : "", Optional.empty()))
                .toList();
        return new MlirOp(name, operands, attributes, results, regions, span, parser.attributes.location());
    }

    /** An operation inside this one that the text leaves out. */
    MlirOp implied(String operation, List<MlirValue> inputs, List<MlirValue> results) {
        return new MlirOp(operation, inputs, Map.of(), results, List.of(), span, Optional.empty());
    }

    void readOperand() {
        operands.add(parser.operand());
    }

    void readOperands() {
        operands.addAll(in.separated(parser::operand));
    }

    void readOperands(String open, String close) {
        operands.addAll(in.list(open, parser::operand, close));
    }

    /** If there are any. */
    void readAttributes() {
        attributes.putAll(parser.attributes.dictionary());
    }

    /** {@code (A, B) -> R}, which gives the results' types. */
    List<MlirType> readSignature() {
        Attribute.Signature signature = types.signature();
        requireTypes(operands, signature.inputs());
        return signature.results();
    }

    void requireTypes(List<MlirValue> values, List<MlirType> written) {
        if (values.size() != written.size()) {
            throw misfit("has " + values.size() + " operand(s), but " + written.size() + " type(s) for them");
        }
        for (int i = 0; i < values.size(); i++) {
            MlirValue value = values.get(i);
            if (!value.type().equals(written.get(i))) {
                throw misfit("takes " + value.name() + " as " + written.get(i) + ", but it is " + value.type());
            }
        }
    }

    MlirException misfit(String complaint) {
        return new MlirException(Problem.INVALID_OPERATION, span, "'" + name + "' " + complaint);
    }
}
