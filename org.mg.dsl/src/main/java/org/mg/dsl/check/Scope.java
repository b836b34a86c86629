package org.mg.dsl.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.Expr;

/** The values and the functions that are visible at some point. */
final class Scope {
    private final Namespace<Binding> own = new Namespace<>();
    private final Namespace.Lookup<Binding> outer;
    private final Namespace.Lookup<Binding> hidden;
    private final Namespace.Lookup<List<UserFunction>> functions;
    private final List<Binding> declared;
    private final Set<String> namesInLoops;
    private final boolean isLoopBody;

    private Scope(
            Namespace.Lookup<Binding> outer,
            Namespace.Lookup<Binding> hidden,
            Namespace.Lookup<List<UserFunction>> functions,
            List<Binding> declared,
            Set<String> namesInLoops,
            boolean isLoopBody) {
        this.namesInLoops = namesInLoops;
        this.isLoopBody = isLoopBody;
        this.outer = outer;
        this.hidden = hidden;
        this.functions = functions;
        this.declared = declared;
    }

    static Scope topLevel(Namespace<List<UserFunction>> functions) {
        return new Scope(
                _ -> Optional.empty(),
                _ -> Optional.empty(),
                functions::find,
                new ArrayList<>(),
                new HashSet<>(),
                false);
    }

    /** Makes scopes for a def that stands here. Of the top level's values, they see the numbers. */
    Supplier<Scope> forDef(Namespace.Lookup<List<UserFunction>> functionsAbove, Runnable onInvalidName) {
        Namespace.Lookup<Binding> above = own.snapshot();
        Namespace.Lookup<Binding> numbers = name -> above.find(name).filter(binding -> {
            if (binding.value() instanceof Value.Invalid) {
                onInvalidName.run();
                return true;
            }
            return binding.value() instanceof Value.Num;
        });
        return () -> new Scope(numbers, above, functionsAbove, new ArrayList<>(), new HashSet<>(), false);
    }

    Scope forLoopBody() {
        return new Scope(this::find, hidden, functions, declared, namesInLoops, true);
    }

    Binding declare(Expr.Name name, Fact.Role role, Value value) {
        Optional<Binding> carried = isLoopBody && role == Fact.Role.LET ? outer.find(name.text()) : Optional.empty();
        Binding binding =
                new Binding(name, role, value, carried.map(Binding::origin).orElse(name.span()));
        own.add(name.text(), binding);
        declared.add(binding);
        if (isLoopBody && role == Fact.Role.LET) {
            namesInLoops.add(name.text());
        }
        return binding;
    }

    /** Gives a name the value that a loop carries for it. */
    void carry(Binding before, Value value) {
        Binding binding = new Binding(before.name(), before.role(), value, before.origin());
        binding.use();
        own.add(before.name().text(), binding);
    }

    Optional<Binding> find(String name) {
        Optional<Binding> found = own.find(name);
        return found.isPresent() ? found : outer.find(name);
    }

    /** For a name that cannot be found: whether a loop of this def or top level has had it. */
    boolean endedWithALoop(String name) {
        return namesInLoops.contains(name);
    }

    /** A top-level binding that this def may not see. */
    Optional<Binding> findHidden(String name) {
        return hidden.find(name);
    }

    /** The defs of that name: several only in the prelude, where they differ in their number of parameters. */
    List<UserFunction> functions(String name) {
        return functions.find(name).orElse(List.of());
    }

    /** Everything declared in this def or top level, its loops included. */
    List<Binding> declared() {
        return declared;
    }
}
