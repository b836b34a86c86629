package org.mg.dsl.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.check.scope.Vocabulary;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Sections;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/** What the {@link IncrementalChecker} has found for one version of a file. All spans point into that version. */
public final class CheckedSections {
    interface Scopes {
        List<Binding> at(Sections file, List<CheckedSection> checked, int offset, Predicate<String> tensors, int limit);
    }

    private final Sections file;

    /** Fewer than the file's, if checking ended at a limit. */
    private final List<CheckedSection> checked;

    private final List<Diagnostic> diagnostics;
    private final Set<Path> inputs;
    private final Scopes scopes;
    private final Supplier<ListMultimap<Span, Fact>> ofSpecialisations;

    CheckedSections(
            Sections file,
            List<CheckedSection> checked,
            List<Diagnostic> diagnostics,
            Set<Path> inputs,
            Scopes scopes) {
        this.file = file;
        this.checked = checked;
        this.diagnostics = diagnostics;
        this.inputs = inputs;
        this.scopes = scopes;
        this.ofSpecialisations = Suppliers.memoize(() -> Specialisation.shownFrom(checked.stream()
                .flatMap(section -> section.specialisations().stream())
                .toList()));
    }

    /** In the order of the text. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** The imports and data files of this version, and of the others that the same checker has seen. */
    public Set<Path> inputs() {
        return inputs;
    }

    /** The facts about the section at this position. */
    public List<Fact> facts(int position) {
        Stream<Fact> own = checked.stream().skip(position).limit(1).flatMap(section -> section.facts().stream());
        Stream<Fact> specialised = Each.only(Stmt.Def.class, file.list().get(position).statements().stream())
                .filter(Stmt.Def::isGeneric)
                .flatMap(def -> ofSpecialisations.get().get(def.name().span()).stream());
        return Stream.concat(own, specialised).map(this::placed).toList();
    }

    private Fact placed(Fact fact) {
        Span span = file.place(fact.span());
        return switch (fact) {
            case Fact.Expression expression -> new Fact.Expression(span, expression.value());
            case Fact.Declaration name ->
                new Fact.Declaration(span, name.value(), name.role(), file.place(name.origin()));
            case Fact.Use use -> new Fact.Use(span, file.place(use.origin()));
            case Fact.ImpliedUse use -> new Fact.ImpliedUse(span, file.place(use.origin()));
            case Fact.Field field -> new Fact.Field(span, field.declares());
            case Fact.Type type -> new Fact.Type(span, file.place(type.origin()), file.place(type.definition()));
            case Fact.Function function -> new Fact.Function(span, placed(function.doc()));
            case Fact.Results results -> new Fact.Results(span, results.values(), results.body());
            case Fact.Import imported -> new Fact.Import(span, imported.functions());
            case Fact.Product product -> new Fact.Product(span, product.loops(), product.operands(), product.result());
            case Fact.Remark remark -> new Fact.Remark(span, remark.text());
        };
    }

    /** A def's comment ends the section above it, so it is read from the whole file. */
    private FunctionDoc placed(FunctionDoc doc) {
        Optional<Span> name = doc.definition().map(file::place);
        return new FunctionDoc(
                doc.name(),
                doc.parameters(),
                doc.results(),
                name.map(DocComments::above).orElse(doc.text()),
                name);
    }

    /** The first declarations of the names that some loop or if carries. */
    public Set<Span> carried() {
        return checked.stream()
                .flatMap(section -> section.carried().stream())
                .map(file::place)
                .collect(toSet());
    }

    /**
     * The values that can be named at the offset, the nearest first. Of the tensors above its section, it may leave out all
     * but the nearest {@code limit} whose names pass the test.
     */
    public List<Fact.Declaration> valuesAt(int offset, Predicate<String> tensors, int limit) {
        List<Binding> bindings = DeepStack.call(() -> scopes.at(file, checked, offset, tensors, limit));
        return Lists.transform(bindings.reversed(), this::declaration);
    }

    private Fact.Declaration declaration(Binding binding) {
        return new Fact.Declaration(
                file.place(binding.name().span()), binding.value(), binding.role(), file.place(binding.origin()));
    }

    /** How many values the sections above that at the offset leave, hidden ones included. */
    public int declaredAbove(int offset) {
        return checked.stream()
                .limit(file.at(offset))
                .mapToInt(section -> section.exports().size())
                .sum();
    }

    /** The file's own defs and the imported ones that can be called at the offset, the nearest first. */
    public List<FunctionDoc> functionsAt(int offset) {
        SequencedMap<String, UserFunction> visible = new LinkedHashMap<>();
        for (int i = 0; i < checked.size() && i <= file.at(offset); i++) {
            int local = offset - file.relocation(i).shift();
            checked.get(i).definitions().stream()
                    .filter(definition -> definition.from() < local)
                    .forEach(definition ->
                            visible.putLast(definition.name(), definition.defs().getFirst()));
        }
        return visible.reversed().values().stream()
                .map(function -> placed(function.doc()))
                .toList();
    }

    /** The named types that can be used at the offset. */
    public List<Fact.Type> typesAt(int offset) {
        return vocabularyAt(offset).types().values().stream()
                .map(List::getFirst)
                .map(type -> new Fact.Type(type.name().span(), type.name().span(), type.span()))
                .map(type -> (Fact.Type) placed(type))
                .toList();
    }

    /** The numbers that the imports above the offset bring. */
    public List<Fact.Declaration> importedNumbersAt(int offset) {
        return vocabularyAt(offset).numbers().values().stream()
                .map(namesakes -> declaration(namesakes.getFirst()))
                .toList();
    }

    private Vocabulary vocabularyAt(int offset) {
        Vocabulary vocabulary = Vocabulary.EMPTY;
        for (int i = 0; i < checked.size() && i <= file.at(offset); i++) {
            for (CheckedSection.Addition addition : checked.get(i).additions()) {
                if (addition.from() + file.relocation(i).shift() < offset) {
                    vocabulary = addition.change().apply(vocabulary);
                }
            }
        }
        return vocabulary;
    }
}
