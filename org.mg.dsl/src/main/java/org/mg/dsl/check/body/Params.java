package org.mg.dsl.check.body;

import com.google.common.base.CharMatcher;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks a {@code param}. */
public record Params(Context context) {
    private static final Pattern WHOLE = Pattern.compile("-?\\d+");

    /** In the main file, where it is set from outside. */
    public Optional<Parameter> declare(Stmt.Param param) {
        Optional<Parameter> parameter = read(param);
        context.declare(
                param.name(),
                Fact.Role.PARAM,
                parameter.map(known -> value(known, param)).orElse(new Value.Invalid()));
        return parameter;
    }

    /** In an imported file, where it keeps its default. */
    public void declareFixed(Stmt.Param param) {
        Value value = read(param)
                .<Value>map(known -> known.kind() == Parameter.Kind.TEXT
                        ? new Value.Text(known.preset())
                        : new Value.Num(Parameter.number(known.preset())))
                .orElse(new Value.Invalid());
        context.declare(param.name(), Fact.Role.PARAM, value);
    }

    private Optional<Parameter> read(Stmt.Param param) {
        return context.reporter().attempt(() -> Optional.of(parameter(param)), Optional.empty());
    }

    private Parameter parameter(Stmt.Param param) {
        Expr.Name name = param.name();
        Optional<Binding> earlier =
                context.scope().find(name.text()).filter(binding -> binding.role() == Fact.Role.PARAM);
        if (earlier.isPresent()) {
            throw new Rejection(Problem.DUPLICATE_NAME, name.span(), "param '" + name.text() + "' is already declared")
                    .label(earlier.get().name().span(), "first declared here");
        }
        String comment = DocComments.above(param.span());
        Span span = param.value().span();
        if (param.value() instanceof Expr.Text text) {
            return new Parameter(name.text(), Parameter.Kind.TEXT, text.value(), comment);
        }
        if (!((param.value() instanceof Expr.Negation negation ? negation.operand() : param.value())
                instanceof Expr.Numeral)) {
            throw new Rejection(Problem.WRONG_KIND, span, "a param's default must be a plain number or a string")
                    .hint("write 1 or 0 for a switch, and compute anything else in a let below it");
        }
        String preset = CharMatcher.whitespace().removeFrom(span.text());
        Parameter.Kind kind = !WHOLE.matcher(preset).matches()
                ? Parameter.Kind.REAL
                : preset.startsWith("-") ? Parameter.Kind.WHOLE : Parameter.Kind.COUNT;
        Parameter parameter = new Parameter(name.text(), kind, preset, comment);
        if (!parameter.accepts(preset)) {
            throw new Rejection(Problem.OUT_OF_RANGE, span, "this param must be " + kind.description())
                    .hint("with a point, it is a tensor");
        }
        return parameter;
    }

    private Value value(Parameter parameter, Stmt.Param param) {
        if (parameter.kind() == Parameter.Kind.TEXT) {
            return new Value.Text(
                    context.file().folder().inputs().setting(parameter.name()).orElse(parameter.preset()));
        }
        Span span = param.name().span();
        Variable tensor = context.steps().compute(new Operation.Setting(parameter), Shape.SCALAR, span);
        Value value = new Value.Tensor(tensor);
        if (parameter.kind() != Parameter.Kind.REAL) {
            Symbol size = parameter.kind() == Parameter.Kind.COUNT
                    ? Symbol.named(parameter.name(), span)
                    : Symbol.namedSize(parameter.name(), span);
            context.steps().add(new Step.ReadSize(size, tensor, span));
            value = new Value.Size(Dim.of(size));
        }
        context.file().tally().declare(parameter, value);
        return value;
    }
}
