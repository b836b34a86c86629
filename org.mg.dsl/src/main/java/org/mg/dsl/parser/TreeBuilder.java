package org.mg.dsl.parser;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.model.Binding;
import org.mg.dsl.model.Call;
import org.mg.dsl.model.Chain;
import org.mg.dsl.model.Def;
import org.mg.dsl.model.Expression;
import org.mg.dsl.model.For;
import org.mg.dsl.model.Group;
import org.mg.dsl.model.Import;
import org.mg.dsl.model.Index;
import org.mg.dsl.model.Indexing;
import org.mg.dsl.model.Let;
import org.mg.dsl.model.Name;
import org.mg.dsl.model.Negation;
import org.mg.dsl.model.Numeral;
import org.mg.dsl.model.Numerals;
import org.mg.dsl.model.Print;
import org.mg.dsl.model.Program;
import org.mg.dsl.model.Return;
import org.mg.dsl.model.Save;
import org.mg.dsl.model.Signature;
import org.mg.dsl.model.Stack;
import org.mg.dsl.model.Statement;
import org.mg.dsl.model.Text;
import org.mg.dsl.model.Type;
import org.mg.dsl.model.Unknown;
import org.mg.dsl.model.Unreadable;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;

/** Turns the EMF model, which has holes wherever the text has errors, into a syntax tree that has none. */
final class TreeBuilder {
    private final SourceFile file;
    private final SyntaxErrors errors;

    private TreeBuilder(SourceFile file, SyntaxErrors errors) {
        this.file = file;
        this.errors = errors;
    }

    static SyntaxTree build(SourceFile file, Program program, SyntaxErrors errors) {
        List<Statement> statements = errors.isStopped() ? List.of() : program.getStatements();
        return new SyntaxTree(
                file, new TreeBuilder(file, errors).statements(statements), errors.all(), errors.isBalanced());
    }

    private List<Stmt> statements(List<Statement> statements) {
        return statements.stream()
                .<Stmt>flatMap(statement -> statement(statement).stream())
                .toList();
    }

    private Optional<? extends Stmt> statement(Statement statement) {
        Span span = span(statement);
        return switch (statement) {
            case Def def -> def(def, span);
            case For loop -> loop(loop, span);
            case Statement broken when errors.isBroken(span.start()) -> remains(broken, span);
            case Let let -> Optional.of(new Stmt.Let(bindings(let.getBindings()), expression(let.getValue()), span));
            case Print print -> Optional.of(new Stmt.Print(expressions(print.getItems()), span));
            case Save save -> Optional.of(new Stmt.Save(text(save.getPath()), expression(save.getValue()), span));
            case Return result -> Optional.of(new Stmt.Return(expressions(result.getValues()), span));
            case Import use -> Optional.of(new Stmt.Import(text(use.getPath()), span));
            default -> Optional.empty();
        };
    }

    /** What a statement with an error still declares, so that its uses are not reported too. */
    private Optional<? extends Stmt> remains(Statement broken, Span span) {
        Expr missing = new Expr.Missing(span);
        Stream<Expr.Name> names = switch (broken) {
            case Let let -> let.getBindings().stream().flatMap(binding -> declared(binding.getName()).stream());
            case Unreadable line
            when SyntaxMessages.looksLikeAssignment(span) ->
                Stream.of(new Expr.Name(
                        line.getStart(),
                        new Span(
                                file,
                                span.start(),
                                span.start() + line.getStart().length())));
            default -> Stream.empty();
        };
        List<Stmt.Binding> bindings =
                names.map(name -> new Stmt.Binding(name, Optional.empty())).toList();
        return Optional.of(
                broken instanceof Return
                        ? new Stmt.Return(List.of(missing), span)
                        : new Stmt.Let(bindings, missing, span));
    }

    private Optional<Stmt> def(Def def, Span span) {
        Signature signature = def.getSignature();
        return declared(signature == null ? null : signature.getName()).map(name -> {
            if (errors.isBroken(span.start())) {
                return new Stmt.BrokenDef(name, span);
            }
            List<Stmt> body = def.getBlock() != null
                    ? statements(def.getBlock().getStatements())
                    : List.of(new Stmt.Return(List.of(expression(def.getValue())), span(def.getValue())));
            List<Stmt.Type> results = Each.map(signature.getResults(), this::type);
            return new Stmt.Def(name, bindings(signature.getParameters()), results, body, span);
        });
    }

    private Optional<Stmt> loop(For loop, Span span) {
        return declared(loop.getRange() == null ? null : loop.getRange().getCounter())
                .map(counter -> {
                    Expr count = errors.isBroken(span.start())
                            ? new Expr.Missing(span)
                            : expression(loop.getRange().getCount());
                    List<Stmt> body = loop.getBlock() == null
                            ? List.of()
                            : statements(loop.getBlock().getStatements());
                    return new Stmt.For(counter, count, body, span);
                });
    }

    private List<Stmt.Binding> bindings(List<Binding> bindings) {
        return Each.map(
                bindings,
                binding -> new Stmt.Binding(
                        name(binding.getName()),
                        Optional.ofNullable(binding.getType()).map(this::type)));
    }

    private Stmt.Type type(Type type) {
        return new Stmt.Type(expressions(type.getDimensions()), span(type));
    }

    private List<Expr> expressions(List<Expression> expressions) {
        return Each.map(expressions, this::expression);
    }

    private Expr expression(Expression expression) {
        return switch (expression) {
            case Name name -> name(name);
            case Chain chain -> chain(chain);
            case Call call -> new Expr.Call(name(call.getCallee()), expressions(call.getArguments()), span(call));
            case Numeral numeral -> new Expr.Numeral(Double.parseDouble(numeral.getText()), span(numeral));
            case Numerals table -> NumberTable.read(span(table));
            case Text text -> text(text);
            case Stack stack -> new Expr.Stack(expressions(stack.getElements()), span(stack));
            case Group group
            when group.getElements().size() == 1 && group.getCommas().isEmpty() ->
                new Expr.Parenthesised(expression(group.getElements().getFirst()), span(group));
            case Group group -> new Expr.Tuple(expressions(group.getElements()), span(group));
            case Negation negation -> new Expr.Negation(expression(negation.getOperand()), span(negation));
            case Indexing indexing -> indexing(indexing);
            case Unknown unknown -> new Expr.Unknown(span(unknown));
            default ->
                throw new IllegalArgumentException(
                        "not in the grammar: " + expression.eClass().getName());
        };
    }

    private Expr chain(Chain chain) {
        List<Expr> operands = expressions(chain.getOperands());
        List<Operator> operators =
                Each.map(chain.getOperators(), sign -> Operator.spelled(sign).orElseThrow());
        return new Expr.Chain(
                operands,
                operators,
                operands.getFirst().span().to(operands.getLast().span()));
    }

    private Expr indexing(Indexing indexing) {
        Expr target = expression(indexing.getTarget());
        List<Expr.Subscript> subscripts = Each.map(
                indexing.getSubscripts(),
                subscript -> new Expr.Subscript(Each.map(subscript.getIndices(), this::index), span(subscript)));
        return new Expr.Indexing(
                target, subscripts, target.span().to(subscripts.getLast().span()));
    }

    private Expr.Index index(Index index) {
        Optional<Expr> low = Optional.ofNullable(index.getLow()).map(this::expression);
        return index.isRange()
                ? new Expr.Range(low, Optional.ofNullable(index.getHigh()).map(this::expression), span(index))
                : new Expr.At(low.orElseThrow(), span(index));
    }

    private Optional<Expr.Name> declared(@Nullable Name name) {
        if (name == null || name.getText() == null) {
            return Optional.empty();
        }
        return Optional.of(name(name));
    }

    private Expr.Name name(Name name) {
        return new Expr.Name(name.getText(), span(name));
    }

    private Expr.Text text(Text text) {
        String quoted = text.getQuoted();
        return new Expr.Text(quoted.substring(1, quoted.length() - 1), span(text));
    }

    private Span span(EObject element) {
        INode node = NodeModelUtils.getNode(element);
        int start = node.getOffset();
        int end = node.getEndOffset();
        while (end > start && Character.isWhitespace(file.text().charAt(end - 1))) {
            end--;
        }
        return new Span(file, start, end);
    }
}
