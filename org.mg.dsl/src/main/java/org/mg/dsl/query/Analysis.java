package org.mg.dsl.query;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** One version of a file, parsed and checked. Tools ask their questions of this. Safe for several threads. */
public final class Analysis {
    private final SyntaxTree tree;
    private final CheckedProgram program;
    private final FrontEnd.Sources sources;
    private final Supplier<ListMultimap<Span, Fact>> facts;
    private final Supplier<List<Token>> tokens;
    private final Supplier<Occurrences> occurrences;

    private Analysis(SyntaxTree tree, FrontEnd.Sources sources) {
        CheckedProgram checked = FrontEnd.get().check(tree, sources);
        this.tree = tree;
        this.sources = sources;
        this.program = checked;
        this.facts = Suppliers.memoize(() -> Multimaps.index(checked.facts(), Fact::span));
        this.tokens = Suppliers.memoize(() -> Tokenizer.tokens(tree.file()));
        this.occurrences = Suppliers.memoize(() -> new Occurrences(checked));
    }

    public static Analysis of(SourceFile file, FrontEnd.Sources sources) {
        return new Analysis(FrontEnd.get().parse(file), sources);
    }

    /** Of another version of the file. Only what differs is parsed again. */
    public Analysis with(SourceFile edited) {
        return new Analysis(FrontEnd.get().reparse(tree, edited), sources);
    }

    public Analysis with(List<Edit> edits) {
        return with(Edit.apply(file(), edits));
    }

    public SourceFile file() {
        return tree.file();
    }

    public SyntaxTree tree() {
        return tree;
    }

    public CheckedProgram program() {
        return program;
    }

    public FrontEnd.Sources sources() {
        return sources;
    }

    public Occurrences occurrences() {
        return occurrences.get();
    }

    public List<Token> tokens() {
        return tokens.get();
    }

    /** The tokens that start in the span. */
    public List<Token> tokens(Span span) {
        return Span.startingIn(tokens(), Token::span, span);
    }

    /** The tokens of the statement around the offset, up to its end or its brace. It need not parse. */
    public List<Token> statementTokens(int offset) {
        List<Token> all = tokens();
        int first = tokens(new Span(file(), 0, offset)).size();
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
        return (token.kind() == Token.Kind.END && token.span().length() > 0) || token.is("{");
    }

    /** From the outermost statement that holds the offset to the innermost. */
    public List<Stmt> statementsAt(int offset) {
        return Nodes.statementsAt(tree.statements(), offset);
    }

    public Optional<Stmt.Def> defAt(int offset) {
        return Each.only(Stmt.Def.class, statementsAt(offset).stream()).findFirst();
    }

    /** The facts at exactly this span. The body of a generic def has some for each of its specialisations. */
    public <F extends Fact> List<F> facts(Class<F> kind, Span span) {
        return Each.only(kind, facts.get().get(span).stream()).toList();
    }

    /** What the expression, or the name that is declared, at exactly this span is known to be. */
    public List<Value> values(Span span) {
        return Stream.concat(
                        facts(Fact.Expression.class, span).stream().map(Fact.Expression::value),
                        facts(Fact.Declaration.class, span).stream().map(Fact.Declaration::value))
                .filter(value -> !(value instanceof Value.Invalid))
                .toList();
    }

    /** The shape there, if it is a tensor that has only one. */
    public Optional<Shape> shape(Span span) {
        List<Value> values = values(span);
        return values.stream().map(Value::describe).distinct().count() == 1
                        && values.getFirst() instanceof Value.Tensor(Variable variable)
                ? Optional.of(variable.shape())
                : Optional.empty();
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
