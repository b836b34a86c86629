package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Finds the value that a name stands for: one in scope, a predefined number, or an imported one. */
record Names(Context context) {
    private static final Set<String> MODULES = Set.of("np", "jnp", "numpy", "jax", "torch", "math");

    Optional<Value> use(Expr.Name name) {
        Optional<Binding> own = context.scope().find(name.text());
        return own.isPresent() ? own.map(binding -> use(name, binding)) : outside(name);
    }

    Value use(Expr.Name name, Binding binding) {
        context.reporter().note(new Fact.Use(name.span(), binding.origin()));
        return read(binding);
    }

    Value read(Binding binding) {
        if (binding.role() == Fact.Role.PARAM
                && (binding.value() instanceof Value.Tensor || binding.value() instanceof Value.Size)) {
            context.steps().read(binding.value());
        }
        return binding.use();
    }

    boolean hasValue(String name) {
        return context.scope().find(name).isPresent() || !imported(name).isEmpty();
    }

    private Optional<Value> outside(Expr.Name name) {
        Double predefined = Builtins.NUMBERS.get(name.text());
        if (predefined != null) {
            return Optional.of(new Value.Num(predefined));
        }
        List<Binding> imported = imported(name.text());
        if (imported.size() > 1) {
            throw ambiguous(name, Each.map(imported, Binding::origin));
        }
        return imported.stream().findFirst().map(binding -> use(name, binding));
    }

    /** A name that the file has itself is never an imported one, even where it is out of sight. */
    private List<Binding> imported(String name) {
        Scope scope = context.scope();
        return scope.findHidden(name).isPresent() || scope.namesInBlocks().containsKey(name)
                ? List.of()
                : context.functions().vocabulary().number(name);
    }

    static Rejection ambiguous(Expr.Name name, List<Span> declarations) {
        return new Rejection(
                Problem.IMPORT,
                name.span(),
                "'" + name.text() + "' is imported both from "
                        + declarations.get(0).file().name() + " and from "
                        + declarations.get(1).file().name());
    }

    /**
     * The binding that a let in a loop or a branch gives a new value, if the name is not new there. A number that comes from
     * outside the file counts only if the statement reads it first, so that an import cannot change what a let means.
     */
    Optional<Binding> before(Expr.Name name, Stmt statement) {
        return context.scope()
                .find(name.text())
                .or(() -> Optional.of(name)
                        .filter(_ -> Builtins.isConstant(name.text()) || readsFirst(statement, name.text()))
                        .flatMap(_ -> outsideQuietly(name))
                        .map(value -> new Binding(name, Fact.Role.LET, value, name.span())));
    }

    private Optional<Value> outsideQuietly(Expr.Name name) {
        return Optional.ofNullable(Builtins.NUMBERS.get(name.text()))
                .<Value>map(Value.Num::new)
                .or(() -> Optional.of(context.functions().vocabulary().number(name.text()))
                        .filter(found -> found.size() == 1)
                        .map(found -> found.getFirst().value()));
    }

    private static boolean readsFirst(Stmt outermost, String name) {
        for (Stmt statement : Nodes.all(List.of(outermost)).toList()) {
            if (Nodes.expressions(statement)
                    .anyMatch(part ->
                            part instanceof Expr.Name read && read.text().equals(name))) {
                return true;
            } else if (statement instanceof Stmt.Let let
                    && Each.any(let.bindings(), binding -> binding.name().text().equals(name))) {
                return false;
            } else if (statement instanceof Stmt.For loop
                    && loop.counter().text().equals(name)) {
                return false;
            }
        }
        return false;
    }

    /** A loop variable or a dimension stays what it is. */
    static void requireCarriable(Expr.Name name, Binding before, Problem problem, String carrier) {
        if (before.role() == Fact.Role.COUNTER || before.role() == Fact.Role.DIMENSION) {
            String what = before.role() == Fact.Role.COUNTER ? "a loop variable" : "a dimension";
            throw new Rejection(
                            problem,
                            name.span(),
                            "'" + name.text() + "' is " + what + ", which " + carrier + " cannot carry")
                    .label(before.name().span(), "declared here")
                    .hint("choose another name");
        }
    }

    Rejection unknown(Expr.Name name) {
        String text = name.text();
        Rejection unknown = new Rejection(Problem.UNKNOWN_NAME, name.span(), "unknown name '" + text + "'");
        Optional<Binding> hidden = context.scope().findHidden(text);
        if (hidden.isPresent()) {
            // The fixes take a label for a value of the top level.
            return unknown.label(hidden.get().name().span(), hidden.get().use().describe())
                    .hint("of the top level a def sees only numbers and params; pass '" + text + "' as a parameter");
        }
        Scope.Kind block = context.scope().namesInBlocks().get(text);
        if (block == Scope.Kind.BRANCH) {
            return new Rejection(Problem.UNKNOWN_NAME, name.span(), "'" + text + "' is bound in only some branches")
                    .hint("let it in every branch, or before the if");
        } else if (block != null) {
            return unknown.hint(
                    "a name from a loop's body ends with it; to keep its last value, let it before the loop too");
        } else if (MODULES.contains(text)) {
            return unknown.hint("there are no modules: write pi for " + text + ".pi");
        }
        return new Calls(context)
                .named(text)
                .map(function -> context.functions().named(text).isEmpty()
                        ? unknown.hint("the function of that name is called as " + text + "(...)")
                        : new Operand(function, name.span()).notATensor())
                .orElse(unknown);
    }
}
