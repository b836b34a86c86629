package org.mg.dsl.query;

import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.CheckedSections;
import org.mg.dsl.check.IncrementalChecker;
import org.mg.dsl.parser.Reparser;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Relocation;
import org.mg.dsl.syntax.Section;
import org.mg.dsl.syntax.Sections;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/** One version of a file, parsed and checked. Tools ask their questions of this. Safe for several threads. */
public final class Analysis {
    private final Sections sections;
    private final Reparser reparser;
    private final IncrementalChecker checker;
    private final CheckedSections checked;
    private final FrontEnd.Sources sources;

    /** By the position of their section. A question about one place prepares only the section there. */
    private final Map<Integer, Part> parts = new ConcurrentHashMap<>();

    private final Supplier<SyntaxTree> tree = Suppliers.memoize(this::wholeTree);
    private final Supplier<Set<Span>> carried;

    /** A section as it stands in this version. */
    private record Part(
            Supplier<List<Stmt>> statements,
            Supplier<List<Token>> tokens,
            Supplier<ListMultimap<Span, Fact>> facts,
            Supplier<List<Occurrence>> occurrences) {}

    private Analysis(Sections sections, Reparser reparser, IncrementalChecker checker, FrontEnd.Sources sources) {
        this.sections = sections;
        this.reparser = reparser;
        this.checker = checker;
        this.checked = checker.check(sections);
        this.sources = sources;
        this.carried = Suppliers.memoize(checked::carried);
    }

    public static Analysis of(SourceFile file, FrontEnd.Sources sources) {
        return of(file, sources, FrontEnd.get().reparser());
    }

    static Analysis of(SourceFile file, FrontEnd.Sources sources, Reparser reparser) {
        return new Analysis(reparser.parse(file), reparser, FrontEnd.get().incrementalChecker(file, sources), sources);
    }

    /** Of another version of the file, with the same imports and data. Only what the difference affects is done again. */
    public Analysis with(SourceFile edited) {
        return new Analysis(reparser.reparse(sections, edited), reparser, checker, sources);
    }

    public Analysis with(List<Edit> edits) {
        return with(Edit.apply(file(), edits));
    }

    /** The same after a change to an import or a data file. */
    public Analysis withNewInputs(SourceFile edited, FrontEnd.Sources changed) {
        return new Analysis(
                reparser.reparse(sections, edited),
                reparser,
                FrontEnd.get().incrementalChecker(edited, changed),
                changed);
    }

    private Part part(int position) {
        return parts.computeIfAbsent(position, _ -> {
            Section section = sections.list().get(position);
            Relocation relocation = sections.relocation(position);
            Supplier<ListMultimap<Span, Fact>> facts =
                    Suppliers.memoize(() -> Multimaps.index(checked.facts(position), Fact::span));
            return new Part(
                    Suppliers.memoize(() -> DeepStack.call(() -> relocation.statements(section.statements()))),
                    Suppliers.memoize(() -> Tokenizer.tokens(relocation.span(section.extent()))),
                    facts,
                    Suppliers.memoize(() -> Occurrences.among(facts.get().values(), this::role, carried.get())));
        });
    }

    private Fact.Role role(Span origin) {
        return facts(Fact.Declaration.class, origin).stream()
                .map(Fact.Declaration::role)
                .findFirst()
                .orElse(Fact.Role.LET);
    }

    /** The items of the sections that the range touches. */
    private <T> List<T> near(int start, int end, Function<Part, Supplier<List<T>>> items) {
        int first = sections.at(start - 1);
        int last = sections.at(end);
        return first == last
                ? items.apply(part(first)).get()
                : IntStream.rangeClosed(first, last)
                        .boxed()
                        .flatMap(position -> items.apply(part(position)).get().stream())
                        .toList();
    }

    public SourceFile file() {
        return sections.file();
    }

    public SyntaxTree tree() {
        return tree.get();
    }

    private SyntaxTree wholeTree() {
        return new SyntaxTree(
                file(), near(0, file().text().length(), Part::statements), syntaxErrors(), sections.isBalanced());
    }

    public boolean isBalanced() {
        return sections.isBalanced();
    }

    public List<Diagnostic> syntaxErrors() {
        return sections.errors();
    }

    /** In the order of the text. */
    public List<Diagnostic> diagnostics() {
        return checked.diagnostics();
    }

    public List<Diagnostic> errors() {
        return diagnostics().stream().filter(Diagnostic::isError).toList();
    }

    public Set<Path> inputs() {
        return checked.inputs();
    }

    /** For compiling. It is checked anew, in one piece. */
    public CheckedProgram program() {
        return FrontEnd.get().check(tree(), sources);
    }

    public Occurrences occurrences() {
        return new Occurrences(file(), range -> near(range.start(), range.end(), Part::occurrences));
    }

    public Visible visibleAt(int offset) {
        int position = sections.at(offset);
        return new Visible(
                checked,
                offset,
                sections.relocation(position).span(sections.list().get(position).extent()),
                this::values);
    }

    public List<Token> tokens() {
        return near(0, file().text().length(), Part::tokens);
    }

    /** The tokens that start in the span. */
    public List<Token> tokens(Span span) {
        return Span.startingIn(near(span.start(), span.end(), Part::tokens), Token::span, span);
    }

    /** The tokens around the offset: at least those of its statement. */
    public List<Token> tokensNear(int offset) {
        return near(offset, offset, Part::tokens);
    }

    /** The top-level statements that touch the range. */
    public List<Stmt> statements(Span range) {
        return near(range.start(), range.end(), Part::statements).stream()
                .filter(statement -> statement.span().touches(range))
                .toList();
    }

    /** All of one kind, in the order of the text. */
    <F extends Fact> List<F> facts(Class<F> kind) {
        return IntStream.range(0, sections.list().size())
                .boxed()
                .flatMap(position -> Each.only(kind, part(position).facts.get().values().stream()))
                .toList();
    }

    /** The facts about the statement at the offset, and some others. */
    public Collection<Fact> factsNear(int offset) {
        return part(sections.at(offset)).facts.get().values();
    }

    /** The tokens of the statement around the offset, up to its end or its brace. It need not parse. */
    public List<Token> statementTokens(int offset) {
        List<Token> all = tokensNear(offset);
        int first =
                Span.startingIn(all, Token::span, new Span(file(), 0, offset)).size();
        int end = first;
        while (first > 0 && !endsStatement(all.get(first - 1))) {
            first--;
        }
        while (end < all.size() && !endsStatement(all.get(end))) {
            end++;
        }
        return all.subList(first, end).stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT && token.kind() != Token.Kind.END)
                .toList();
    }

    private static boolean endsStatement(Token token) {
        return (token.kind() == Token.Kind.END && token.span().length() > 0) || token.opensBlock();
    }

    /** From the outermost statement that holds the offset to the innermost. */
    public List<Stmt> statementsAt(int offset) {
        return Nodes.statementsAt(near(offset, offset, Part::statements), offset);
    }

    public Optional<Stmt.Def> defAt(int offset) {
        return Each.only(Stmt.Def.class, statementsAt(offset).stream()).findFirst();
    }

    /** The facts at exactly this span. The body of a generic def has some for each of its specialisations. */
    public <F extends Fact> List<F> facts(Class<F> kind, Span span) {
        return Each.only(kind, part(sections.at(span.start())).facts.get().get(span).stream())
                .toList();
    }

    /** What the expression, or the name that is declared, at exactly this span is known to be. */
    public List<Value> values(Span span) {
        return Stream.concat(
                        facts(Fact.Expression.class, span).stream().map(Fact.Expression::value),
                        facts(Fact.Declaration.class, span).stream().map(Fact.Declaration::value))
                .filter(value -> !(value instanceof Value.Invalid))
                .toList();
    }

    /** The value there, if it is the same in all specialisations. */
    public Optional<Value> value(Span span) {
        List<Value> values = values(span);
        return values.stream().map(Value::describe).distinct().count() == 1
                ? Optional.of(values.getFirst())
                : Optional.empty();
    }

    /** The shape there, if it is a tensor that has only one. */
    public Optional<Shape> shape(Span span) {
        return value(span).orElse(null) instanceof Value.Tensor(Variable variable)
                ? Optional.of(variable.shape())
                : Optional.empty();
    }

    /** The fields of the record there, each with what it is in each specialisation. */
    public ListMultimap<String, Value> fields(Span span) {
        ListMultimap<String, Value> fields = LinkedListMultimap.create();
        Each.only(Value.Fields.class, values(span).stream())
                .forEach(record -> record.fields().forEach(fields::put));
        return fields;
    }

    /** Puts another expression in the place of one. A field that is written {@code {w}} keeps its name. */
    public Edit replacing(Span expression, String text) {
        boolean isShortField = statementsAt(expression.start()).stream()
                .flatMap(statement -> Each.only(Expr.RecordLiteral.class, Nodes.expressions(statement)))
                .flatMap(record -> record.members().stream())
                .anyMatch(member -> member.isShort() && member.value().span().equals(expression));
        return new Edit(expression, isShortField ? expression.text() + ": " + text : text);
    }

    /** The results of a def, once for each distinct set of shapes that they are known to have. */
    public List<List<Value>> results(Stmt.Def def) {
        Set<List<String>> seen = new HashSet<>();
        return facts(Fact.Results.class, def.name().span()).stream()
                .map(Fact.Results::values)
                .filter(values -> values.stream().noneMatch(Value.Invalid.class::isInstance))
                .filter(values -> seen.add(Each.map(values, Value::describe)))
                .toList();
    }
}
