package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.builtins.Arguments;
import org.mg.dsl.check.builtins.Builtin;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.check.builtins.NumpyNames;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** Finds the function that a call names, and checks the arguments. */
record Calls(Context context) {
    private static final List<Value> INVALID = List.of(new Value.Invalid());

    List<Value> check(Expr.Call call) {
        String name = call.callee().text();
        List<UserFunction> defs = context.functions().named(name);
        Optional<Builtin> builtin = Builtins.named(name);
        if (defs.isEmpty() && builtin.isPresent()) {
            context.reporter()
                    .note(new Fact.Function(call.callee().span(), builtin.get().doc()));
            Arguments arguments = new Arguments(
                    context.out(),
                    context.file().folder(),
                    call,
                    Arguments.parts(call, context::check),
                    builtin.get().most() == Integer.MAX_VALUE);
            requireCount(call, builtin.get().fewest(), builtin.get().most());
            return arguments.anyInvalid() ? INVALID : builtin.get().rule().apply(arguments);
        }
        List<UserFunction> candidates =
                defs.isEmpty() ? context.file().prelude().getOrDefault(name, List.of()) : defs;
        if (candidates.isEmpty()) {
            // Strings and axes are passed over: the function that was meant may take them.
            Arguments.parts(call, context::check);
            if (context.functions().lacksAnImport()) {
                return INVALID;
            }
            throw unknownFunction(call.callee());
        }
        List<Operand> arguments = Each.map(call.arguments(), context::check);
        int fewest = candidates.getFirst().doc().parameters().size();
        UserFunction nearest = candidates.get(Math.clamp(arguments.size() - fewest, 0, candidates.size() - 1));
        context.reporter().note(new Fact.Function(call.callee().span(), nearest.doc()));
        if (nearest instanceof UserFunction.Broken) {
            return INVALID;
        }
        requireCount(call, fewest, fewest + candidates.size() - 1);
        return arguments.stream().anyMatch(Operand::isInvalid) ? INVALID : nearest.call(call, arguments, context.out());
    }

    private Rejection unknownFunction(Expr.Name name) {
        Rejection error =
                new Rejection(Problem.UNKNOWN_FUNCTION, name.span(), "unknown function '" + name.text() + "'");
        return context.functions()
                .inFile()
                .find(name.text())
                .map(def -> error.label(def.span(), "defined here").hint("a def is visible only below itself"))
                .or(() -> NumpyNames.insteadOf(name.text()).map(spelling -> error.hint("write " + spelling)))
                .orElse(error);
    }

    private static void requireCount(Expr.Call call, int fewest, int most) {
        int given = call.arguments().size();
        if (given < fewest || given > most) {
            String wanted = fewest == most
                    ? Counts.of(most, "argument")
                    : most == Integer.MAX_VALUE
                            ? "at least " + Counts.of(fewest, "argument")
                            : fewest + " or " + most + " arguments";
            throw new Rejection(
                    Problem.ARGUMENT_COUNT, call.span(), call.callee().text() + " takes " + wanted + ", got " + given);
        }
    }
}
