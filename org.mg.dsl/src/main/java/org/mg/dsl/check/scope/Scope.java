package org.mg.dsl.check.scope;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;

/** The values that are visible at some point: those of the top level, of a def, or of a loop's body. */
public final class Scope {
    private final Namespace<Binding> own = new Namespace<>();
    private final Around around;

    // A loop's body shares these with the def or the top level that it is in.
    private final List<Binding> declared;
    private final Set<String> namesInLoops;

    private sealed interface Around {}

    private record Nothing() implements Around {}

    private record Loop(Scope outer) implements Around {}

    /** @param above the top level as it was where the def stands */
    private record Def(Scope topLevel, Namespace.Lookup<Binding> above, Runnable onInvalidName) implements Around {}

    private Scope(Around around, List<Binding> declared, Set<String> namesInLoops) {
        this.around = around;
        this.declared = declared;
        this.namesInLoops = namesInLoops;
    }

    public static Scope topLevel() {
        return new Scope(new Nothing(), new ArrayList<>(), new HashSet<>());
    }

    /** Makes scopes for a def that stands here. Of the top level's values, they see the numbers. */
    public Supplier<Scope> forDef(Runnable onInvalidName) {
        Def def = new Def(this, own.snapshot(), onInvalidName);
        return () -> new Scope(def, new ArrayList<>(), new HashSet<>());
    }

    public Scope forLoopBody() {
        return new Scope(new Loop(this), declared, namesInLoops);
    }

    public Binding declare(Expr.Name name, Fact.Role role, Value value) {
        Span origin = name.span();
        if (around instanceof Loop(Scope outer) && role == Fact.Role.LET) {
            origin = outer.find(name.text()).map(Binding::origin).orElse(origin);
            namesInLoops.add(name.text());
        }
        Binding binding = new Binding(name, role, value, origin);
        own.add(name.text(), binding);
        declared.add(binding);
        return binding;
    }

    /** Gives a name the value that a loop carries for it. */
    public void carry(Binding before, Value value) {
        Binding binding = before.with(value);
        binding.use();
        inherit(binding);
    }

    /** Makes a binding visible that was declared elsewhere. */
    public void inherit(Binding binding) {
        own.add(binding.name().text(), binding);
    }

    public Optional<Binding> find(String name) {
        Optional<Binding> found = own.find(name);
        return found.isPresent()
                ? found
                : switch (around) {
                    case Nothing _ -> Optional.empty();
                    case Loop(Scope outer) -> outer.find(name);
                    case Def def ->
                        def.above.find(name).filter(binding -> {
                            if (binding.value() instanceof Value.Invalid) {
                                def.onInvalidName.run();
                            }
                            return isSeenByDefs(binding);
                        });
                };
    }

    /** An invalid value may have been meant as a number. */
    private static boolean isSeenByDefs(Binding binding) {
        return binding.value() instanceof Value.Num || binding.value() instanceof Value.Invalid;
    }

    /** All that {@link #find} finds, from the oldest to the newest. In a def, this holds only while it is being defined. */
    public List<Binding> visible() {
        Stream<Binding> outer = switch (around) {
            case Nothing _ -> Stream.empty();
            case Loop loop -> loop.outer.visible().stream();
            case Def def -> def.topLevel.visible().stream().filter(Scope::isSeenByDefs);
        };
        return Stream.concat(
                        outer.filter(binding -> own.find(binding.name().text()).isEmpty()), own.items().stream())
                .toList();
    }

    /** A top-level binding that this def may not see. */
    public Optional<Binding> findHidden(String name) {
        return switch (around) {
            case Nothing _ -> Optional.empty();
            case Loop(Scope outer) -> outer.findHidden(name);
            case Def def -> def.above.find(name);
        };
    }

    /** The names that the loops of this def or top level have bound so far. */
    public Set<String> namesInLoops() {
        return namesInLoops;
    }

    /** Everything declared in this def or top level, its loops included. */
    public List<Binding> declared() {
        return declared;
    }
}
