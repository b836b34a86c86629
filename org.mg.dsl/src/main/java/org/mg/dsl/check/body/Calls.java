package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.mg.dsl.check.builtins.Arguments;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.check.output.Callee;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.library.ForeignFunction;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** Finds the function that a call names, and checks the arguments. */
record Calls(Context context) {
    static final List<Value> INVALID = List.of(new Value.Invalid());

    List<Value> check(Expr.Call call) {
        return check(call, _ -> {});
    }

    /** The same, showing the checked arguments to a caller who needs them too. */
    List<Value> check(Expr.Call call, Consumer<List<List<Operand>>> onArguments) {
        Optional<Callee> callee = callee(call);
        Expressions expressions = new Expressions(context);
        // If the function is unknown, strings and axes are passed over: the one that was meant may take them.
        List<List<Operand>> parts = callee.isEmpty() || callee.get() instanceof BuiltinCallee
                ? Arguments.parts(call, expressions::argument)
                : Each.map(call.arguments(), argument -> List.of(expressions.argument(argument)));
        onArguments.accept(parts);
        if (callee.isPresent()) {
            return mayNameAFunction(call.callee()) ? INVALID : callee.get().call(call, parts, context.out());
        } else if (mayNameAFunction(call.callee()) || context.functions().lacksAnImport()) {
            return INVALID;
        }
        throw unknownFunction(call.callee());
    }

    /** Whether the name is that of a built-in or a prelude function, which nothing hides. */
    boolean isPredefined(Expr.Call call, String name) {
        return call.callee().text().equals(name)
                && context.functions().named(name).isEmpty()
                && given(call.callee()).isEmpty();
    }

    /** Of a call of a built-in that a statement handles itself, unless one is invalid. */
    Optional<Arguments> arguments(Expr.Call call) {
        BuiltinCallee callee = (BuiltinCallee) callee(call).orElseThrow();
        return Optional.of(callee.arguments(call, Arguments.parts(call, context::check), context.out()))
                .filter(arguments -> !arguments.anyInvalid());
    }

    private Optional<Callee> callee(Expr.Call call) {
        Expr.Name name = call.callee();
        Optional<Callee> function = given(name).isPresent() ? Optional.empty() : named(name.text());
        if (function.isPresent()) {
            note(name, function.get(), call.arguments().size());
            return function;
        }
        return context.scope()
                .find(name.text())
                .filter(binding -> binding.value() instanceof Callee || mayNameAFunction(name))
                .flatMap(binding -> new Names(context).use(name, binding) instanceof Callee passed
                        ? Optional.of(passed)
                        : Optional.empty());
    }

    /** The function that a parameter of this name was given. */
    private Optional<Value> given(Expr.Name name) {
        return context.scope().find(name.text()).map(Binding::value).filter(Callee.class::isInstance);
    }

    /** Whether it is a parameter that a later call may give a function. */
    private boolean mayNameAFunction(Expr.Name name) {
        return context.scope()
                .find(name.text())
                .filter(binding -> binding.role() == Fact.Role.PARAMETER && binding.value() instanceof Value.Invalid)
                .isPresent();
    }

    /** A def hides a built-in. */
    Optional<Callee> named(String name) {
        List<UserFunction> defs = context.functions().named(name);
        return !defs.isEmpty()
                ? Optional.of(new DefCallee(defs))
                : Builtins.named(name)
                        .<Callee>map(builtin ->
                                new BuiltinCallee(builtin, context.file().folder()))
                        .or(() -> context.file().prelude().find(name).map(DefCallee::new));
    }

    /** The function that a bare name stands for, unless it stands for a value or for nothing. */
    Optional<Value> asArgument(Expr.Name name) {
        Names names = new Names(context);
        if (given(name).isPresent()) {
            return names.use(name);
        }
        boolean isOutOfSight = context.scope().namesInBlocks().containsKey(name.text())
                || context.scope().findHidden(name.text()).isPresent();
        if (names.hasValue(name.text())
                || (isOutOfSight && context.functions().named(name.text()).isEmpty())) {
            return Optional.empty();
        }
        Optional<Callee> function = named(name.text());
        function.ifPresent(found -> note(name, found, 0));
        return function.map(Value.class::cast);
    }

    private void note(Expr.Name name, Callee function, int arguments) {
        FunctionDoc doc = function instanceof DefCallee defs
                ? defs.nearest(arguments).doc()
                : ((BuiltinCallee) function).builtin().doc();
        context.reporter().note(new Fact.Function(name.span(), doc));
    }

    private Rejection unknownFunction(Expr.Name name) {
        Optional<Binding> parameter =
                context.scope().find(name.text()).filter(binding -> binding.role() == Fact.Role.PARAMETER);
        if (parameter.isPresent()) {
            return new Operand(parameter.get().value(), name.span())
                    .wrongKind("'" + name.text() + "' is called, so it must be a function");
        }
        Rejection error =
                new Rejection(Problem.UNKNOWN_FUNCTION, name.span(), "unknown function '" + name.text() + "'");
        return context.functions()
                .inFile()
                .find(name.text())
                .map(def -> error.label(def.span(), "defined here").hint("a def is visible only below itself"))
                .or(() -> StandardLibrary.moduleWith(name.text())
                        .map(module -> error.hint("import \"" + module + "\" has it")))
                .or(() -> ForeignFunction.named(name.text()).stream()
                        .map(ForeignFunction::ours)
                        .reduce((a, b) -> a + " or " + b)
                        .map(ours -> error.hint("write " + ours)))
                .orElse(error);
    }

    static void requireCount(String function, Expr.Call call, int fewest, int most) {
        int given = call.arguments().size();
        if (given < fewest || given > most) {
            String wanted = fewest == most
                    ? Counts.of(most, "argument")
                    : most == Integer.MAX_VALUE
                            ? "at least " + Counts.of(fewest, "argument")
                            : fewest + " or " + most + " arguments";
            throw new Rejection(Problem.ARGUMENT_COUNT, call.span(), function + " takes " + wanted + ", got " + given);
        }
    }
}
