package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.builtins.Saves;
import org.mg.dsl.check.builtins.TableBuiltins;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Template;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks the statements that may stand in a block. */
public record Statements(Context context) {
    public void check(Stmt.Block block) {
        check(block.statements(), block.span().start(), block.span().end());
    }

    /** Checks a block that reaches from one offset to the other. */
    public void check(List<Stmt> block, int start, int end) {
        int from = start;
        for (int i = 0; i < block.size(); i++) {
            Stmt statement = block.get(i);
            if (!context.steps().isReachable()) {
                List<Stmt> rest = block.subList(i, block.size());
                int restStart = from;
                context.unreached(apart -> new Statements(apart).check(rest, restStart, end));
                return;
            }
            context.file().probe().holds(context.scope(), from, statement.span().end());
            if (statement instanceof Stmt.Return
                    && i + 1 < block.size()
                    && context.enclosing().returns().isPresent()) {
                context.reporter()
                        .report(misplaced(statement, "return", "'return' must be the last line of its block")
                                .diagnostic());
            } else {
                check(statement);
            }
            from = statement.span().end() + 1;
        }
        context.file().probe().holds(context.scope(), from, end);
        context.file().tracer().ifPresent(tracer -> tracer.atEnd(context));
    }

    public void check(Stmt statement) {
        context.file().tracer().ifPresent(tracer -> tracer.before(statement, context));
        context.reporter().attempt(() -> {
            switch (statement) {
                case Stmt.Let let -> new Lets(context).check(let);
                case Stmt.If choice -> new Branching(context, choice, 0).check();
                case Stmt.For loop -> Loop.check(loop, context);
                case Stmt.While loop -> Loop.check(loop, context);
                case Stmt.Break _ -> jump(Step.Jump.Kind.BREAK, "break", statement);
                case Stmt.Continue _ -> jump(Step.Jump.Kind.CONTINUE, "continue", statement);
                case Stmt.Return result ->
                    context.enclosing()
                            .returns()
                            .orElseThrow(() -> misplaced(statement, "return", "'return' stands only in a def"))
                            .add(result, context);
                case Stmt.Print print -> print(print);
                case Stmt.Draw draw -> new Pictures(context, draw).check();
                case Stmt.Save save -> save(save);
                case Stmt.Assert check -> new Assertion(context, check).check();
                case Stmt.Precision _ ->
                    throw misplaced(statement, "precision", "a precision must be the file's first statement");
                case Stmt.Import _ -> throw misplaced(statement, "import", "an import stands only at the top level");
                case Stmt.Def _, Stmt.BrokenDef _ ->
                    throw misplaced(statement, "def", "a def stands only at the top level");
                case Stmt.TypeDef _ -> throw misplaced(statement, "type", "a type is named only at the top level");
                case Stmt.Test _ -> throw misplaced(statement, "test", "a test stands only at the top level");
                case Stmt.Param param -> {
                    context.declare(param.name(), Fact.Role.PARAM, new Value.Invalid());
                    throw misplaced(statement, "param", "a param stands only at the top level");
                }
            }
        });
    }

    private static Rejection misplaced(Stmt statement, String keyword, String message) {
        Span whole = statement.span();
        return new Rejection(
                Problem.MISPLACED, new Span(whole.file(), whole.start(), whole.start() + keyword.length()), message);
    }

    private void jump(Step.Jump.Kind kind, String keyword, Stmt statement) {
        if (context.enclosing().loops().isEmpty()) {
            throw misplaced(statement, keyword, "'" + keyword + "' stands only in a loop");
        }
        context.enclosing().loops().getLast().jump(kind, context, statement.span());
    }

    private void print(Stmt.Print print) {
        List<Printed> items = new ArrayList<>();
        List<Variable> operands = new ArrayList<>();
        for (Expr item : print.items()) {
            if (Texts.isLiteral(item)) {
                new Texts(context, operands)
                        .check(item, "this")
                        .map(Printed.Text::new)
                        .ifPresent(items::add);
                continue;
            } else if (item instanceof Expr.Call call && new Calls(context).isPredefined(call, "text")) {
                items.add(new Printed.Bytes());
                bytes(call).ifPresent(operands::add);
                continue;
            }
            Operand operand = context.check(item);
            if (operand.value() instanceof Value.Text(String text)) {
                items.add(new Printed.Text(Template.of(text)));
            } else if (!operand.isInvalid()) {
                Value shown = context.steps().tensors(context.steps().exact(operand));
                items.add(Printed.of(shown));
                operands.addAll(shown.tensors());
            }
        }
        context.steps()
                .add(new Step.Print(
                        List.copyOf(items),
                        List.copyOf(operands),
                        context.steps().place(print.span())));
    }

    /** The argument of a {@code text(...)}, which only a print can show. */
    private Optional<Variable> bytes(Expr.Call call) {
        return context.reporter()
                .attempt(() -> new Calls(context).arguments(call).map(TableBuiltins::shownAsText), Optional.empty());
    }

    private void save(Stmt.Save save) {
        List<Variable> values = new ArrayList<>();
        Optional<Template> path = context.reporter()
                .attempt(() -> new Texts(context, values).check(save.path(), "save's path"), Optional.empty());
        Operand operand = context.check(save.value());
        if (context.enclosing().kind() == Enclosing.Kind.TEST) {
            throw misplaced(save, "save", "save is not allowed in a test");
        } else if (context.enclosing().kind() != Enclosing.Kind.TOP_LEVEL) {
            throw misplaced(save, "save", "save is not allowed in a def")
                    .hint("return the value, and save it at the top level");
        }
        path.ifPresent(known ->
                new Saves(context.steps(), context.file().folder()).check(save, known, List.copyOf(values), operand));
    }
}
