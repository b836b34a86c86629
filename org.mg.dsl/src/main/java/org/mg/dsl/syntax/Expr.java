package org.mg.dsl.syntax;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import org.mg.dsl.source.Span;

/** An expression, as it was written. */
public sealed interface Expr {
    Span span();

    record Numeral(double value, Span span) implements Expr {}

    /** A literal of plain numbers, row-major. */
    record Numerals(List<Integer> sizes, ImmutableDoubleArray values, Span span) implements Expr {}

    record Text(String value, Span span) implements Expr {}

    /** An f-string. A text stands before each hole, and one after the last. */
    record Formatted(List<String> texts, List<Hole> holes, Span span) implements Expr {}

    /** A value in an f-string. Its format is what follows the colon, or nothing. */
    record Hole(Expr value, String format) {}

    record Name(String text, Span span) implements Expr {}

    record RecordLiteral(List<Member> members, Span span) implements Expr {}

    /** A field, or without a name {@code ...value}. In the short form {@code {w}}, the name and the value have one span. */
    record Member(Optional<Name> name, Expr value) {
        public boolean isShort() {
            return name.isPresent() && name.get().span.equals(value.span());
        }
    }

    /** {@code target.field} */
    record Selection(Expr target, Name field, Span span) implements Expr {}

    /** Its parameters are as written. If all is well, each is a name. */
    record Lambda(List<Expr> parameters, Expr body, Span span) implements Expr {}

    record Not(Expr operand, Span span) implements Expr {}

    record Call(Name callee, List<Expr> arguments, Span span) implements Expr {}

    /** Any other literal. */
    record Stack(List<Expr> elements, Span span) implements Expr {}

    record Parenthesised(Expr inner, Span span) implements Expr {}

    /** Parentheses around anything but one expression: the axes of {@code contract}. */
    record Tuple(List<Expr> elements, Span span) implements Expr {}

    record Negation(Expr operand, Span span) implements Expr {}

    /** Operands joined by operators of one precedence, from the left. */
    record Chain(List<Expr> operands, List<Operator> operators, Span span) implements Expr {}

    record Indexing(Expr target, List<Subscript> subscripts, Span span) implements Expr {}

    /** A {@code ?} in a type. */
    record Unknown(Span span) implements Expr {}

    /** Stands for text with a syntax error. */
    record Missing(Span span) implements Expr {}

    /** One pair of brackets. */
    record Subscript(List<Index> indices, Span span) {
        /** The name in {@code ["name"]}. */
        public Optional<Name> field() {
            return indices.size() == 1 && indices.getFirst() instanceof At(Text name, var _)
                    ? Optional.of(new Name(name.value, name.span))
                    : Optional.empty();
        }
    }

    sealed interface Index {
        Span span();
    }

    record At(Expr position, Span span) implements Index {}

    record Range(Optional<Expr> low, Optional<Expr> high, Optional<Expr> step, Span span) implements Index {}

    default Expr withoutParentheses() {
        return this instanceof Parenthesised outer ? outer.inner.withoutParentheses() : this;
    }
}
