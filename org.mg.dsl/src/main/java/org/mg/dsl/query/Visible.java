package org.mg.dsl.query;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.CheckedSections;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;

/** The values, the functions and the types that can be named at some place, the nearest first. */
public final class Visible {
    /** A predefined number has no declaration. In a generic def, a name has a value for each specialisation. */
    public record Name(String text, List<Value> values, Optional<Fact.Declaration> declaration) {}

    private final CheckedSections checked;
    private final int offset;
    private final Span section;
    private final Function<Span, List<Value>> valuesAt;

    Visible(CheckedSections checked, int offset, Span section, Function<Span, List<Value>> valuesAt) {
        this.checked = checked;
        this.offset = offset;
        this.section = section;
        this.valuesAt = valuesAt;
    }

    public Stream<Name> values() {
        return values(_ -> true, Integer.MAX_VALUE);
    }

    /** Quicker in a long file: it may leave out all tensors but the nearest {@code limit} whose names pass the test. */
    Stream<Name> values(Predicate<String> tensors, int limit) {
        Set<String> shadowing = new HashSet<>();
        Stream<Name> declared = checked.valuesAt(offset, tensors, limit).stream()
                .filter(declaration -> declaration.span().start() < offset
                        || !declaration.span().file().equals(section.file()))
                .map(this::name);
        Stream<Name> predefined = List.copyOf(Builtins.NUMBERS.entrySet()).reversed().stream()
                .map(number -> new Name(number.getKey(), List.of(new Value.Num(number.getValue())), Optional.empty()));
        List<Name> outside = Stream.concat(
                        checked.importedNumbersAt(offset).stream().map(this::name), predefined)
                .toList();
        Set<String> mayBeHidden = outside.stream().map(Name::text).collect(toSet());
        return Stream.concat(declared, outside.stream())
                .filter(name -> !mayBeHidden.contains(name.text) || shadowing.add(name.text));
    }

    /** The section was checked once more to find its names. What they are, for each call of a generic def, is among the facts. */
    private Name name(Fact.Declaration declaration) {
        boolean isLocal = section.contains(declaration.span());
        List<Value> declared = isLocal ? valuesAt.apply(declaration.span()) : List.of();
        // A loop may have made a tensor of a number since it was declared.
        List<Value> values = declaration.value() instanceof Value.Invalid || (isLocal && declared.size() != 1)
                ? declared
                : List.of(declaration.value());
        return new Name(declaration.span().text(), values, Optional.of(declaration));
    }

    /** Whether the sections above this one declare fewer values than so many. */
    boolean hasFewerAbove(int count) {
        return checked.declaredAbove(offset) < count;
    }

    public Optional<Name> value(String text) {
        return values(text::equals, 1).filter(name -> name.text.equals(text)).findFirst();
    }

    public List<Fact.Type> types() {
        return checked.typesAt(offset).reversed();
    }

    public List<FunctionDoc> functions() {
        List<FunctionDoc> defs = checked.functionsAt(offset);
        Set<String> shadowed = defs.stream().map(FunctionDoc::name).collect(toSet());
        return Stream.concat(
                        defs.stream(),
                        FrontEnd.get().builtins().stream()
                                .filter(builtin -> !shadowed.contains(builtin.name()))
                                .sorted(Comparator.comparing(FunctionDoc::name)))
                .toList();
    }
}
