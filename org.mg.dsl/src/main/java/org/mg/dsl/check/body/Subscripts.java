package org.mg.dsl.check.body;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.check.builtins.Indexing;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** Checks what stands in the brackets after a tensor or a record. */
final class Subscripts {
    private final Context context;

    /** By their text, symbols for the parts of bounds that are no sizes. */
    private final Map<String, Symbol> opaque = new HashMap<>();

    Subscripts(Context context) {
        this.context = context;
    }

    Value check(Expr.Indexing indexing) {
        Operand target = context.check(indexing.target());
        for (Expr.Subscript subscript : indexing.subscripts()) {
            Span span = target.span().to(subscript.span());
            Operand before = target;
            Value value = context.reporter().attempt(() -> apply(before, subscript, span), new Value.Invalid());
            target = span.equals(indexing.span())
                    ? new Operand(value, span)
                    : new Expressions(context).noted(value, span);
        }
        return target.value();
    }

    private Value apply(Operand target, Expr.Subscript subscript, Span span) {
        if (subscript.field().isPresent()) {
            return new RecordExpressions(context)
                    .field(target, subscript.field().get());
        }
        List<Indexing.Bounds> bounds = Each.map(subscript.indices(), this::bounds);
        return target.isInvalid() || Each.any(bounds, Indexing.Bounds::isInvalid)
                ? new Value.Invalid()
                : Indexing.apply(context.steps(), target, bounds, span);
    }

    private Indexing.Bounds bounds(Expr.Index index) {
        return switch (index) {
            case Expr.At at ->
                new Indexing.Bounds(
                        at, Optional.of(position(at.position())), Optional.empty(), Optional.empty(), Optional.empty());
            case Expr.Range range -> {
                Optional<Indexing.Position> low = range.low().map(this::position);
                Optional<Indexing.Position> high = range.high().map(this::position);
                boolean areTensors = Stream.of(low, high)
                        .allMatch(bound -> bound.filter(known -> known.operand().value() instanceof Value.Tensor)
                                .isPresent());
                yield new Indexing.Bounds(
                        range,
                        low,
                        high,
                        range.step().map(this::position),
                        areTensors
                                ? distance(
                                        range.low().orElseThrow(), range.high().orElseThrow())
                                : Optional.empty());
            }
        };
    }

    private Indexing.Position position(Expr written) {
        return new Indexing.Position(written, context.check(written));
    }

    /** The 8 of {@code i:i+8} or of {@code 8*i:8*(i+1)}, whatever {@code i} is. */
    private Optional<Dim> distance(Expr low, Expr high) {
        return SizeOperator.SUB
                .fold(formula(high), formula(low))
                .filter(size -> size.symbols().noneMatch(opaque::containsValue));
    }

    private Dim formula(Expr written) {
        Optional<Dim> known = switch (written) {
            case Expr.Numeral numeral -> new Operand(new Value.Num(numeral.value()), written.span()).asSize();
            case Expr.Name name ->
                new Names(context.reportingApart())
                        .use(name)
                        .flatMap(value -> new Operand(value, name.span()).asSize());
            case Expr.Parenthesised outer -> Optional.of(formula(outer.inner()));
            case Expr.Negation negation -> SizeOperator.SUB.fold(Dim.ZERO, formula(negation.operand()));
            case Expr.Chain chain -> formula(chain);
            default -> Optional.empty();
        };
        return known.orElseGet(
                () -> Dim.of(opaque.computeIfAbsent(written.span().text(), _ -> Symbol.unknownSize(written.span()))));
    }

    private Optional<Dim> formula(Expr.Chain chain) {
        Optional<Dim> total = Optional.of(formula(chain.operands().getFirst()));
        for (int i = 0; i < chain.operators().size(); i++) {
            Dim next = formula(chain.operands().get(i + 1));
            Optional<SizeOperator> operator =
                    Dimensions.polynomial(chain.operators().get(i));
            total = total.flatMap(sum -> operator.flatMap(known -> known.fold(sum, next)));
        }
        return total;
    }
}
