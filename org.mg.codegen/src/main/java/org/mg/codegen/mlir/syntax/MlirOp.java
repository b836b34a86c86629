package org.mg.codegen.mlir.syntax;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/**
 * An operation as MLIR sees it, whatever {@link OpSyntax} it is written in.
 *
 * @param attributes in the order in which they print
 * @param location the text of its {@code loc(...)}
 */
public record MlirOp(
        String name,
        List<MlirValue> operands,
        Map<String, Attribute> attributes,
        List<MlirValue> results,
        List<MlirRegion> regions,
        Span span,
        Optional<String> location) {

    /** The first, which for all but an if and a while is the only one. */
    public Optional<MlirRegion> region() {
        return regions.stream().findFirst();
    }

    public MlirValue operand(int index) {
        return operands.get(index);
    }

    public MlirValue result() {
        return results.getFirst();
    }

    public boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    public <A extends Attribute> A attribute(String key, Class<A> kind) {
        Attribute value = attributes.get(key);
        if (!kind.isInstance(value)) {
            throw error("needs the attribute '" + key + "', " + Attribute.describe(kind));
        }
        return kind.cast(value);
    }

    public String text(String key) {
        return attribute(key, Attribute.Text.class).value();
    }

    /** The operands before the trailing ones of type {@code index}. */
    public List<MlirValue> data() {
        int count = operands.size();
        while (count > 0 && operand(count - 1).type() == MlirType.Scalar.INDEX) {
            count--;
        }
        return operands.subList(0, count);
    }

    public List<MlirValue> sizes() {
        return operands.subList(data().size(), operands.size());
    }

    /** This and every operation inside it. */
    public Stream<MlirOp> walk() {
        return Stream.concat(
                Stream.of(this),
                regions.stream().flatMap(body -> body.operations().stream()).flatMap(MlirOp::walk));
    }

    /** The complaint continues a sentence that starts with the operation's name. */
    public MlirException error(String complaint) {
        return new MlirException(Problem.INVALID_OPERATION, span, "'" + name + "' " + complaint);
    }

    public void requireCounts(int operandCount, int resultCount) {
        requireCount("operand", operands.size(), operandCount);
        requireCount("result", results.size(), resultCount);
    }

    public void requireCount(String noun, int actual, int expected) {
        if (actual != expected) {
            throw error("needs " + expected + " " + noun + (expected == 1 ? "" : "s") + ", but has " + actual);
        }
    }
}
