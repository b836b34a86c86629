package org.mg.dsl.syntax;

import java.util.List;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Copies syntax into another version of its file, where it stands {@code shift} characters later. */
public record Relocation(SourceFile file, int shift) {
    public List<Stmt> statements(List<Stmt> statements) {
        return Each.map(statements, this::statement);
    }

    /** Syntax errors, which have no labels. */
    public List<Diagnostic> diagnostics(List<Diagnostic> errors) {
        return Each.map(errors, error -> error.movedTo(span(error.span())));
    }

    private Stmt statement(Stmt statement) {
        Span span = span(statement.span());
        return switch (statement) {
            case Stmt.Let let -> new Stmt.Let(Each.map(let.bindings(), this::binding), expression(let.value()), span);
            case Stmt.Draw draw -> new Stmt.Draw(draw.keyword(), expressions(draw.items()), span);
            case Stmt.Print print -> new Stmt.Print(expressions(print.items()), span);
            case Stmt.Def def ->
                new Stmt.Def(
                        name(def.name()),
                        Each.map(def.parameters(), this::binding),
                        Each.map(def.results(), this::type),
                        statements(def.body()),
                        span);
            case Stmt.BrokenDef def -> new Stmt.BrokenDef(name(def.name()), span);
            case Stmt.TypeDef named ->
                new Stmt.TypeDef(name(named.name()), named.type().map(this::type), span);
            case Stmt.Param param -> new Stmt.Param(name(param.name()), expression(param.value()), span);
            case Stmt.Test test -> new Stmt.Test(text(test.name()), block(test.block()), span);
            case Stmt.Assert check ->
                new Stmt.Assert(expression(check.condition()), check.message().map(this::expression), span);
            case Stmt.If choice ->
                new Stmt.If(
                        Each.map(choice.branches(), this::branch),
                        choice.otherwise().map(this::block),
                        span);
            case Stmt.For loop ->
                new Stmt.For(name(loop.counter()), expressions(loop.range()), block(loop.block()), span);
            case Stmt.While loop -> new Stmt.While(expression(loop.condition()), block(loop.block()), span);
            case Stmt.Break _ -> new Stmt.Break(span);
            case Stmt.Continue _ -> new Stmt.Continue(span);
            case Stmt.Return result -> new Stmt.Return(expressions(result.values()), span);
            case Stmt.Save save -> new Stmt.Save(expression(save.path()), expression(save.value()), span);
            case Stmt.Precision precision -> new Stmt.Precision(name(precision.name()), span);
            case Stmt.Import use -> new Stmt.Import(text(use.path()), span);
        };
    }

    private Stmt.Branch branch(Stmt.Branch branch) {
        return new Stmt.Branch(expression(branch.condition()), block(branch.block()));
    }

    private Stmt.Block block(Stmt.Block block) {
        return new Stmt.Block(statements(block.statements()), span(block.span()));
    }

    private Stmt.Binding binding(Stmt.Binding binding) {
        return new Stmt.Binding(name(binding.name()), binding.type().map(this::type));
    }

    private Stmt.Type type(Stmt.Type type) {
        return switch (type) {
            case Stmt.TensorType tensor -> new Stmt.TensorType(expressions(tensor.dimensions()), span(type.span()));
            case Stmt.RecordType record ->
                new Stmt.RecordType(
                        Each.map(record.fields(), field -> new Stmt.FieldType(name(field.name()), type(field.type()))),
                        span(type.span()));
            case Stmt.NamedType named -> new Stmt.NamedType(name(named.name()));
        };
    }

    private List<Expr> expressions(List<Expr> expressions) {
        return Each.map(expressions, this::expression);
    }

    private Expr expression(Expr expression) {
        Span span = span(expression.span());
        return switch (expression) {
            case Expr.Name name -> new Expr.Name(name.text(), span);
            case Expr.Chain chain -> new Expr.Chain(expressions(chain.operands()), chain.operators(), span);
            case Expr.Call call -> new Expr.Call(name(call.callee()), expressions(call.arguments()), span);
            case Expr.Numeral numeral -> new Expr.Numeral(numeral.value(), span);
            case Expr.Numerals table -> new Expr.Numerals(table.sizes(), table.values(), span);
            case Expr.Text text -> text(text);
            case Expr.Stack stack -> new Expr.Stack(expressions(stack.elements()), span);
            case Expr.Parenthesised outer -> new Expr.Parenthesised(expression(outer.inner()), span);
            case Expr.Tuple tuple -> new Expr.Tuple(expressions(tuple.elements()), span);
            case Expr.Negation negation -> new Expr.Negation(expression(negation.operand()), span);
            case Expr.Indexing indexing ->
                new Expr.Indexing(
                        expression(indexing.target()), Each.map(indexing.subscripts(), this::subscript), span);
            case Expr.Not not -> new Expr.Not(expression(not.operand()), span);
            case Expr.Lambda lambda ->
                new Expr.Lambda(expressions(lambda.parameters()), expression(lambda.body()), span);
            case Expr.Selection selection ->
                new Expr.Selection(expression(selection.target()), name(selection.field()), span);
            case Expr.RecordLiteral record -> new Expr.RecordLiteral(Each.map(record.members(), this::member), span);
            case Expr.Formatted text ->
                new Expr.Formatted(
                        text.texts(),
                        Each.map(text.holes(), hole -> new Expr.Hole(expression(hole.value()), hole.format())),
                        span);
            case Expr.Unknown _ -> new Expr.Unknown(span);
            case Expr.Missing _ -> new Expr.Missing(span);
        };
    }

    private Expr.Member member(Expr.Member member) {
        return new Expr.Member(member.name().map(this::name), expression(member.value()));
    }

    private Expr.Subscript subscript(Expr.Subscript subscript) {
        return new Expr.Subscript(Each.map(subscript.indices(), this::index), span(subscript.span()));
    }

    private Expr.Index index(Expr.Index index) {
        return switch (index) {
            case Expr.At at -> new Expr.At(expression(at.position()), span(at.span()));
            case Expr.Range range ->
                new Expr.Range(
                        range.low().map(this::expression),
                        range.high().map(this::expression),
                        range.step().map(this::expression),
                        span(range.span()));
        };
    }

    private Expr.Name name(Expr.Name name) {
        return new Expr.Name(name.text(), span(name.span()));
    }

    private Expr.Text text(Expr.Text text) {
        return new Expr.Text(text.value(), span(text.span()));
    }

    public Span span(Span old) {
        return new Span(file, old.start() + shift, old.end() + shift);
    }
}
