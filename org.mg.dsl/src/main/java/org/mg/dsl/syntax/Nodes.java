package org.mg.dsl.syntax;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Walks the syntax tree. */
public final class Nodes {
    private Nodes() {}

    /** The statement of this block that holds the offset, then the one in that, and so on. */
    public static List<Stmt> statementsAt(List<Stmt> block, int offset) {
        return Span.around(block, Stmt::span, offset)
                .map(statement -> Each.concat(List.of(statement), statementsAt(body(statement), offset)))
                .orElse(List.of());
    }

    /** Each statement, and after it those in its block. */
    public static Stream<Stmt> all(List<Stmt> block) {
        return block.stream().flatMap(statement -> Stream.concat(Stream.of(statement), all(body(statement))));
    }

    /** The statements of all its blocks. */
    public static List<Stmt> body(Stmt statement) {
        if (statement instanceof Stmt.Def def) {
            return def.body();
        }
        List<Stmt.Block> blocks = blocks(statement);
        return blocks.size() == 1
                ? blocks.getFirst().statements()
                : blocks.stream().flatMap(block -> block.statements().stream()).toList();
    }

    /** Those of a branch, a loop or a test. */
    public static List<Stmt.Block> blocks(Stmt statement) {
        return switch (statement) {
            case Stmt.For loop -> List.of(loop.block());
            case Stmt.While loop -> List.of(loop.block());
            case Stmt.Test test -> List.of(test.block());
            case Stmt.If choice ->
                Each.concat(
                        Each.map(choice.branches(), Stmt.Branch::block),
                        choice.otherwise().stream().toList());
            default -> List.of();
        };
    }

    /** Each expression of the statement itself, and after it its parts. Types are left out. */
    public static Stream<Expr> expressions(Stmt statement) {
        return expressions(outermost(statement));
    }

    /** The expressions of the statement itself that are part of no other. */
    public static List<Expr> outermost(Stmt statement) {
        return switch (statement) {
            case Stmt.Let let -> List.of(let.value());
            case Stmt.Print print -> print.items();
            case Stmt.Draw draw -> draw.items();
            case Stmt.Save save -> List.of(save.path(), save.value());
            case Stmt.Param param -> List.of(param.value());
            case Stmt.Assert check ->
                Stream.concat(Stream.of(check.condition()), check.message().stream())
                        .toList();
            case Stmt.If choice -> Each.map(choice.branches(), Stmt.Branch::condition);
            case Stmt.While loop -> List.of(loop.condition());
            case Stmt.For loop -> loop.range();
            case Stmt.Return result -> result.values();
            case Stmt.Import use -> List.of(use.path());
            case Stmt.Precision _,
                    Stmt.Def _,
                    Stmt.BrokenDef _,
                    Stmt.TypeDef _,
                    Stmt.Test _,
                    Stmt.Break _,
                    Stmt.Continue _ -> List.of();
        };
    }

    public static Stream<Expr> expressions(List<Expr> outermost) {
        return Streams.stream(Traverser.<Expr>forTree(Nodes::parts).depthFirstPreOrder(outermost));
    }

    public static Stream<Expr.Call> calls(Stmt statement) {
        return Each.only(Expr.Call.class, expressions(statement));
    }

    public static Stream<Stmt.Type> types(Stmt statement) {
        return switch (statement) {
            case Stmt.Let let -> types(let.bindings());
            case Stmt.Def def -> Stream.concat(types(def.parameters()), def.results().stream());
            case Stmt.TypeDef named -> named.type().stream();
            default -> Stream.empty();
        };
    }

    private static Stream<Stmt.Type> types(List<Stmt.Binding> bindings) {
        return bindings.stream().flatMap(binding -> binding.type().stream());
    }

    /** The expressions directly in it. */
    public static List<Expr> parts(Expr expression) {
        return switch (expression) {
            case Expr.Call call -> call.arguments();
            case Expr.Stack stack -> stack.elements();
            case Expr.Tuple tuple -> tuple.elements();
            case Expr.Parenthesised outer -> List.of(outer.inner());
            case Expr.Negation negation -> List.of(negation.operand());
            case Expr.Chain chain -> chain.operands();
            case Expr.Not not -> List.of(not.operand());
            case Expr.Lambda lambda -> List.of(lambda.body());
            case Expr.Selection selection -> List.of(selection.target());
            case Expr.RecordLiteral record -> Each.map(record.members(), Expr.Member::value);
            case Expr.Formatted text -> Each.map(text.holes(), Expr.Hole::value);
            case Expr.Indexing indexing ->
                Stream.concat(
                                Stream.of(indexing.target()),
                                indexing.subscripts().stream()
                                        .flatMap(subscript -> subscript.indices().stream())
                                        .flatMap(Nodes::parts))
                        .toList();
            case Expr.Numeral _, Expr.Numerals _, Expr.Text _, Expr.Name _, Expr.Unknown _, Expr.Missing _ -> List.of();
        };
    }

    private static Stream<Expr> parts(Expr.Index index) {
        return switch (index) {
            case Expr.At at -> Stream.of(at.position());
            case Expr.Range range ->
                Stream.of(range.low(), range.high(), range.step()).flatMap(Optional::stream);
        };
    }
}
