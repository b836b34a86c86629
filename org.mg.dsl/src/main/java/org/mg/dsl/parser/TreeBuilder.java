package org.mg.dsl.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.model.Assert;
import org.mg.dsl.model.Binding;
import org.mg.dsl.model.Block;
import org.mg.dsl.model.Branch;
import org.mg.dsl.model.Break;
import org.mg.dsl.model.Call;
import org.mg.dsl.model.Chain;
import org.mg.dsl.model.Continue;
import org.mg.dsl.model.Def;
import org.mg.dsl.model.Draw;
import org.mg.dsl.model.Expression;
import org.mg.dsl.model.For;
import org.mg.dsl.model.Formatted;
import org.mg.dsl.model.Group;
import org.mg.dsl.model.If;
import org.mg.dsl.model.Import;
import org.mg.dsl.model.Index;
import org.mg.dsl.model.Lambda;
import org.mg.dsl.model.Let;
import org.mg.dsl.model.Member;
import org.mg.dsl.model.Name;
import org.mg.dsl.model.NamedType;
import org.mg.dsl.model.Negation;
import org.mg.dsl.model.Not;
import org.mg.dsl.model.Numeral;
import org.mg.dsl.model.Numerals;
import org.mg.dsl.model.Param;
import org.mg.dsl.model.Postfix;
import org.mg.dsl.model.Precision;
import org.mg.dsl.model.Print;
import org.mg.dsl.model.Program;
import org.mg.dsl.model.RecordLiteral;
import org.mg.dsl.model.RecordType;
import org.mg.dsl.model.Return;
import org.mg.dsl.model.Save;
import org.mg.dsl.model.Selection;
import org.mg.dsl.model.Signature;
import org.mg.dsl.model.Stack;
import org.mg.dsl.model.Statement;
import org.mg.dsl.model.Subscript;
import org.mg.dsl.model.Suffix;
import org.mg.dsl.model.TensorType;
import org.mg.dsl.model.Test;
import org.mg.dsl.model.Text;
import org.mg.dsl.model.Type;
import org.mg.dsl.model.TypeDef;
import org.mg.dsl.model.Unknown;
import org.mg.dsl.model.Unreadable;
import org.mg.dsl.model.While;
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
            case If choice -> Optional.of(choice(choice, span));
            case While loop ->
                Optional.ofNullable(loop.getBranch())
                        .map(branch -> branch(branch, span))
                        .map(branch -> new Stmt.While(branch.condition(), branch.block(), span));
            case Test test
            when !errors.isBroken(span.start()) ->
                Optional.of(new Stmt.Test(text(test.getName()), block(test.getBlock(), span), span));
            case TypeDef named ->
                declared(named.getName())
                        .map(name -> new Stmt.TypeDef(
                                name,
                                errors.isBroken(span.start()) ? Optional.empty() : Optional.of(type(named.getType())),
                                span));
            case Statement broken when errors.isBroken(span.start()) -> remains(broken, span);
            case Let let -> Optional.of(new Stmt.Let(bindings(let.getBindings()), expression(let.getValue()), span));
            case Print print -> Optional.of(new Stmt.Print(expressions(print.getItems()), span));
            case Draw draw -> Optional.of(new Stmt.Draw(draw.getKeyword(), expressions(draw.getItems()), span));
            case Save save -> Optional.of(new Stmt.Save(expression(save.getPath()), expression(save.getValue()), span));
            case Return result -> Optional.of(new Stmt.Return(expressions(result.getValues()), span));
            case Precision precision -> Optional.of(new Stmt.Precision(name(precision.getName()), span));
            case Param param -> Optional.of(new Stmt.Param(name(param.getName()), expression(param.getValue()), span));
            case Assert check ->
                Optional.of(new Stmt.Assert(expression(check.getCondition()), optional(check.getMessage()), span));
            case Break _ -> Optional.of(new Stmt.Break(span));
            case Continue _ -> Optional.of(new Stmt.Continue(span));
            case Import use -> Optional.of(new Stmt.Import(text(use.getPath()), span));
            default -> Optional.empty();
        };
    }

    /** What a statement with an error still declares, so that its uses are not reported too. */
    private Optional<? extends Stmt> remains(Statement broken, Span span) {
        Expr missing = new Expr.Missing(span);
        Stream<Expr.Name> names = switch (broken) {
            case Let let -> let.getBindings().stream().flatMap(binding -> declared(binding.getName()).stream());
            case Param param -> declared(param.getName()).stream();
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
                    List<Expr> range = errors.isBroken(span.start())
                            ? List.of(new Expr.Missing(span))
                            : expressions(loop.getRange().getBounds());
                    return new Stmt.For(counter, range, block(loop.getBlock(), span), span);
                });
    }

    private Stmt choice(If choice, Span span) {
        return new Stmt.If(
                Each.map(choice.getBranches(), branch -> branch(branch, span)),
                Optional.ofNullable(choice.getOtherwise()).map(block -> block(block, span)),
                span);
    }

    private Stmt.Branch branch(Branch branch, Span statement) {
        Span span = span(branch);
        boolean isBroken = !statement.contains(span) || errors.isBroken(span.start()) || branch.getBlock() == null;
        return new Stmt.Branch(
                isBroken ? new Expr.Missing(statement) : expression(branch.getCondition()),
                block(branch.getBlock(), statement));
    }

    private Stmt.Block block(@Nullable Block block, Span statement) {
        return block == null
                ? new Stmt.Block(List.of(), new Span(file, statement.end(), statement.end()))
                : new Stmt.Block(statements(block.getStatements()), span(block));
    }

    private List<Stmt.Binding> bindings(List<Binding> bindings) {
        return Each.map(
                bindings,
                binding -> new Stmt.Binding(
                        name(binding.getName()),
                        Optional.ofNullable(binding.getType()).map(this::type)));
    }

    private Stmt.Type type(Type type) {
        return switch (type) {
            case TensorType tensor -> new Stmt.TensorType(expressions(tensor.getDimensions()), span(type));
            case RecordType record ->
                new Stmt.RecordType(
                        Each.map(
                                record.getFields(),
                                field -> new Stmt.FieldType(fieldName(field.getName()), type(field.getType()))),
                        span(type));
            case NamedType named -> new Stmt.NamedType(name(named.getName()));
            default -> throw notInTheGrammar(type);
        };
    }

    private static IllegalArgumentException notInTheGrammar(EObject element) {
        return new IllegalArgumentException(
                "not in the grammar: " + element.eClass().getName());
    }

    private Expr.Name fieldName(EObject name) {
        return name instanceof Text quoted ? new Expr.Name(text(quoted).value(), span(name)) : name((Name) name);
    }

    private Optional<Expr> optional(@Nullable Expression expression) {
        return Optional.ofNullable(expression).map(this::expression);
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
            case Postfix postfix -> postfix(postfix);
            case Not not -> new Expr.Not(expression(not.getOperand()), span(not));
            case Lambda lambda -> lambda(lambda);
            case Formatted text -> formatted(text);
            case RecordLiteral record ->
                new Expr.RecordLiteral(Each.map(record.getMembers(), this::member), span(record));
            case Unknown unknown -> new Expr.Unknown(span(unknown));
            default -> throw notInTheGrammar(expression);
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

    private Expr lambda(Lambda lambda) {
        Expr head = expression(lambda.getParameters());
        Expr body = expression(lambda.getBody());
        List<Expr> parameters =
                head instanceof Expr.Tuple tuple ? tuple.elements() : List.of(head.withoutParentheses());
        return new Expr.Lambda(parameters, body, head.span().to(body.span()));
    }

    private Expr formatted(Formatted text) {
        List<TextPiece> pieces = Each.map(text.getPieces(), piece -> TextPiece.at(piece, 0));
        List<Expr.Hole> holes = IntStream.range(1, pieces.size())
                .mapToObj(i -> new Expr.Hole(
                        expression(text.getValues().get(i - 1)), pieces.get(i).format()))
                .toList();
        return new Expr.Formatted(Each.map(pieces, TextPiece::text), holes, span(text));
    }

    private Expr.Member member(Member member) {
        Optional<Expr.Name> name = Optional.ofNullable(member.getName()).map(this::fieldName);
        return new Expr.Member(name, optional(member.getValue()).orElseGet(name::orElseThrow));
    }

    /** Subscripts in a row make one node, so that their number is no depth. */
    private Expr postfix(Postfix postfix) {
        Expr target = expression(postfix.getTarget());
        List<Expr.Subscript> subscripts = new ArrayList<>();
        for (Suffix suffix : postfix.getSuffixes()) {
            if (suffix instanceof Selection selection) {
                target = new Expr.Selection(
                        indexed(target, subscripts),
                        name(selection.getField()),
                        target.span().to(span(suffix)));
                subscripts.clear();
            } else {
                subscripts.add(
                        new Expr.Subscript(Each.map(((Subscript) suffix).getIndices(), this::index), span(suffix)));
            }
        }
        return indexed(target, subscripts);
    }

    private static Expr indexed(Expr target, List<Expr.Subscript> subscripts) {
        return subscripts.isEmpty()
                ? target
                : new Expr.Indexing(
                        target,
                        List.copyOf(subscripts),
                        target.span().to(subscripts.getLast().span()));
    }

    private Expr.Index index(Index index) {
        Optional<Expr> low = optional(index.getLow());
        return index.isRange()
                ? new Expr.Range(low, optional(index.getHigh()), optional(index.getStep()), span(index))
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
