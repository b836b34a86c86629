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
            case Stmt.Print print -> new Stmt.Print(expressions(print.items()), span);
            case Stmt.Def def ->
                new Stmt.Def(
                        name(def.name()),
                        Each.map(def.parameters(), this::binding),
                        Each.map(def.results(), this::type),
                        statements(def.body()),
                        span);
            case Stmt.BrokenDef def -> new Stmt.BrokenDef(name(def.name()), span);
            case Stmt.For loop ->
                new Stmt.For(name(loop.counter()), expression(loop.count()), statements(loop.body()), span);
            case Stmt.Return result -> new Stmt.Return(expressions(result.values()), span);
            case Stmt.Save save -> new Stmt.Save(text(save.path()), expression(save.value()), span);
            case Stmt.Import use -> new Stmt.Import(text(use.path()), span);
        };
    }

    private Stmt.Binding binding(Stmt.Binding binding) {
        return new Stmt.Binding(name(binding.name()), binding.type().map(this::type));
    }

    private Stmt.Type type(Stmt.Type type) {
        return new Stmt.Type(expressions(type.dimensions()), span(type.span()));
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
            case Expr.Unknown _ -> new Expr.Unknown(span);
            case Expr.Missing _ -> new Expr.Missing(span);
        };
    }

    private Expr.Subscript subscript(Expr.Subscript subscript) {
        return new Expr.Subscript(Each.map(subscript.indices(), this::index), span(subscript.span()));
    }

    private Expr.Index index(Expr.Index index) {
        return switch (index) {
            case Expr.At at -> new Expr.At(expression(at.position()), span(at.span()));
            case Expr.Range range ->
                new Expr.Range(
                        range.low().map(this::expression), range.high().map(this::expression), span(range.span()));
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
