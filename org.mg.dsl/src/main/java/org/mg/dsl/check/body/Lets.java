package org.mg.dsl.check.body;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.check.builtins.DataRequest;
import org.mg.dsl.check.builtins.Loads;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks a {@code let}. */
record Lets(Context context) {
    void check(Stmt.Let let) {
        List<Stmt.Binding> bindings = let.bindings();
        if (bindings.size() == 1
                && bindings.getFirst().type().isPresent()
                && let.value().withoutParentheses() instanceof Expr.Call call
                && new Calls(context).isPredefined(call, "load")) {
            context.declare(
                    bindings.getFirst().name(),
                    Fact.Role.LET,
                    typedLoad(call, bindings.getFirst().type().get()));
            return;
        }
        int firstNew = context.steps().nextSerial();
        List<Operand> values = spread(new Expressions(context).checkAll(let.value()), let);
        Set<String> names = new HashSet<>();
        Set<Variable> named = new HashSet<>();
        for (int i = 0; i < bindings.size(); i++) {
            Expr.Name name = bindings.get(i).name();
            if (!names.add(name.text()) && !name.text().equals("_")) {
                context.reporter()
                        .error(Problem.DUPLICATE_NAME, name.span(), "this let binds '" + name.text() + "' twice");
            }
            Operand operand = values.get(i);
            Value value = bindings.get(i)
                    .type()
                    .map(type -> new Types(context).typed(operand, type, "let"))
                    .orElse(operand.value());
            // grad goes by binding, so a second name for a tensor needs a variable of its own.
            context.declare(
                    name,
                    Fact.Role.LET,
                    value.mapTensors(tensor -> tensor.serial() >= firstNew && named.add(tensor)
                            ? tensor
                            : context.steps()
                                    .compute(new Operation.Respell(), tensor.shape(), operand.span(), tensor)));
        }
    }

    /** The type says what to expect, so the file need not exist yet. */
    private Value typedLoad(Expr.Call call, Stmt.Type written) {
        Types types = new Types(context);
        Optional<DataRequest> request = context.reporter()
                .attempt(() -> new Calls(context).arguments(call).map(DataRequest::of), Optional.empty());
        Optional<Stmt.Type> type = new Types(context.reportingApart()).expanded(written);
        return request.isPresent() && type.isPresent()
                ? new Loads(request.get()).as(type.get(), loaded -> types.typed(loaded, written, "load"))
                : types.typed(new Operand(new Value.Invalid(), call.span()), written, "load");
    }

    /** One value for each name. */
    private List<Operand> spread(List<Operand> values, Stmt.Let let) {
        int names = let.bindings().size();
        if (values.size() == names) {
            return values;
        }
        if (!values.getFirst().isInvalid()) {
            String message = "this gives " + Counts.of(values.size(), "result") + ", but the let has "
                    + Counts.of(names, "name");
            context.reporter().error(Problem.RESULT_COUNT, let.value().span(), message);
        }
        return Collections.nCopies(
                names, new Operand(new Value.Invalid(), let.value().span()));
    }
}
