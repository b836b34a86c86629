package org.mg.dsl.check.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;

/** The values that are visible at some point: those of the top level, of a def, or of a block in one. */
public final class Scope {
    /** What a block is the body of. */
    public enum Kind {
        LOOP,
        BRANCH,
        LAMBDA
    }

    private final Namespace<Binding> own = new Namespace<>();
    private final Around around;

    // A block shares these with the def or the top level that it is in.
    private final List<Binding> declared;
    private final Map<String, Kind> namesInBlocks;

    private sealed interface Around {}

    private record Nothing() implements Around {}

    /** @param earlier the branches of the same if, whose new names are this one's too */
    private record Block(Scope outer, Kind kind, List<Scope> earlier) implements Around {}

    /** @param above the top level as it was where the def stands */
    private record Def(Scope topLevel, Namespace.Lookup<Binding> above, Runnable onInvalidName) implements Around {}

    private Scope(Around around, List<Binding> declared, Map<String, Kind> namesInBlocks) {
        this.around = around;
        this.declared = declared;
        this.namesInBlocks = namesInBlocks;
    }

    public static Scope topLevel() {
        return new Scope(new Nothing(), new ArrayList<>(), new HashMap<>());
    }

    /** Makes scopes for a def that stands here. Of the top level's values, they see the numbers and the params. */
    public Supplier<Scope> forDef(Runnable onInvalidName) {
        Def def = new Def(this, own.snapshot(), onInvalidName);
        return () -> new Scope(def, new ArrayList<>(), new HashMap<>());
    }

    public Scope forBlock(Kind kind) {
        return new Scope(new Block(this, kind, List.of()), declared, namesInBlocks);
    }

    public Scope forBranchAfter(Scope earlier) {
        return new Scope(new Block(this, Kind.BRANCH, List.of(earlier)), declared, namesInBlocks);
    }

    /** The first declaration of the name, if a let here would continue it. */
    private Optional<Span> origin(String name) {
        return around instanceof Block block
                ? block.outer
                        .find(name)
                        .or(() -> block.earlier.stream()
                                .flatMap(branch -> branch.own.find(name).stream())
                                .findFirst())
                        .map(Binding::origin)
                        .or(() -> block.kind == Kind.BRANCH ? block.outer.origin(name) : Optional.empty())
                : Optional.empty();
    }

    public Binding declare(Expr.Name name, Fact.Role role, Value value) {
        Binding binding = new Binding(
                name, role, value, role == Fact.Role.LET ? origin(name.text()).orElse(name.span()) : name.span());
        add(binding);
        declared.add(binding);
        return binding;
    }

    /** Gives a name the value that a loop or an if carries for it. */
    public void carry(Binding before, Value value) {
        Binding binding = before.carrying(value);
        binding.use();
        add(binding);
    }

    private void add(Binding binding) {
        if (around instanceof Block block && binding.role() == Fact.Role.LET) {
            namesInBlocks.put(binding.name().text(), block.kind);
        }
        inherit(binding);
    }

    /** The names that this scope itself has given values, from the oldest to the newest. */
    public List<Binding> own() {
        return own.items();
    }

    /** How often this scope itself has given a name a value. */
    public int additions() {
        return own.added();
    }

    /** Those of {@link #own} that came after so many additions. */
    public List<Binding> ownAfter(int additions) {
        return own.itemsAfter(additions);
    }

    /** The scope around a block. */
    public Optional<Scope> outer() {
        return around instanceof Block block ? Optional.of(block.outer) : Optional.empty();
    }

    /** A new scope for the def or the top level that this one is in, with none of its names. */
    public Scope anew() {
        return outer().map(Scope::anew).orElseGet(() -> new Scope(around, new ArrayList<>(), new HashMap<>()));
    }

    public Optional<Binding> findOwn(String name) {
        return own.find(name);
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
                    case Block block -> block.outer.find(name);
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
        return binding.role() == Fact.Role.PARAM
                || binding.value() instanceof Value.Num
                || binding.value() instanceof Value.Invalid;
    }

    /** All that {@link #find} finds, from the oldest to the newest. In a def, this holds only while it is being defined. */
    public List<Binding> visible() {
        Stream<Binding> outer = switch (around) {
            case Nothing _ -> Stream.empty();
            case Block block -> block.outer.visible().stream();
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
            case Block block -> block.outer.findHidden(name);
            case Def def -> def.above.find(name);
        };
    }

    /** The names that the blocks of this def or top level have bound so far. */
    public Map<String, Kind> namesInBlocks() {
        return namesInBlocks;
    }

    /** Everything declared in this def or top level, its blocks included. */
    public List<Binding> declared() {
        return declared;
    }
}
