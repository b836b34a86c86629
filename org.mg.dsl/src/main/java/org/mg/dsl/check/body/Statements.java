package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.check.builtins.DataFiles;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** Checks the statements that may stand in a block. */
public record Statements(Context context, boolean inDef) {
    /** Checks a block that reaches from one offset to the other. */
    public void check(List<Stmt> block, int start, int end) {
        int from = start;
        for (Stmt statement : block) {
            context.file().probe().holds(context.scope(), from, statement.span().end());
            check(statement);
            from = statement.span().end() + 1;
        }
        context.file().probe().holds(context.scope(), from, end);
    }

    public void check(Stmt statement) {
        context.reporter().attempt(() -> {
            switch (statement) {
                case Stmt.Let let -> let(let);
                case Stmt.For loop -> new Loops(this).check(loop);
                case Stmt.Print print -> print(print);
                case Stmt.Save save -> save(save);
                case Stmt.Return _ ->
                    throw misplaced(statement, "return", "'return' is only the last line of a def's block");
                case Stmt.Import _ -> throw misplaced(statement, "import", "an import stands only at the top level");
                case Stmt.Def _, Stmt.BrokenDef _ ->
                    throw misplaced(statement, "def", "a def stands only at the top level");
            }
        });
    }

    private static Rejection misplaced(Stmt statement, String keyword, String message) {
        Span whole = statement.span();
        return new Rejection(
                Problem.MISPLACED, new Span(whole.file(), whole.start(), whole.start() + keyword.length()), message);
    }

    private void let(Stmt.Let let) {
        List<Stmt.Binding> bindings = let.bindings();
        if (bindings.size() == 1
                && bindings.getFirst().type().isPresent()
                && DataFiles.isLoad(let.value())
                && context.functions().named("load").isEmpty()) {
            Stmt.Binding binding = bindings.getFirst();
            Expr.Call call = (Expr.Call) let.value().withoutParentheses();
            context.reporter()
                    .note(new Fact.Function(
                            call.callee().span(),
                            Builtins.named("load").orElseThrow().doc()));
            Stmt.Type type = binding.type().orElseThrow();
            declare(binding.name(), context.dataFiles().loadAs(call, type, loaded -> typed(loaded, type, "load")));
            return;
        }
        int firstNew = context.steps().nextSerial();
        List<Operand> values = spread(new Expressions(context).checkAll(let.value()), let);
        Set<String> names = new HashSet<>();
        for (int i = 0; i < bindings.size(); i++) {
            Stmt.Binding binding = bindings.get(i);
            if (!names.add(binding.name().text()) && !binding.name().text().equals("_")) {
                context.reporter()
                        .error(
                                Problem.DUPLICATE_NAME,
                                binding.name().span(),
                                "this let binds '" + binding.name().text() + "' twice");
            }
            Operand operand = values.get(i);
            Value value =
                    binding.type().map(type -> typed(operand, type, "let")).orElse(operand.value());
            // grad goes by binding, so a second name for a tensor needs a variable of its own.
            if (value instanceof Value.Tensor(Variable old) && old.serial() < firstNew) {
                value = new Value.Tensor(
                        context.steps().compute(new Operation.Respell(), old.shape(), operand.span(), old));
            }
            declare(binding.name(), value);
        }
    }

    /** One value for each name. */
    private List<Operand> spread(List<Operand> values, Stmt.Let let) {
        int names = let.bindings().size();
        if (values.size() == names) {
            return values;
        }
        if (!values.getFirst().isInvalid()) {
            String message = "this gives " + Counts.of(values.size(), "result") + ", but the let has "
                    + Counts.of(names, "name");
            context.reporter().error(Problem.RESULT_COUNT, let.value().span(), message);
        }
        return Collections.nCopies(
                names, new Operand(new Value.Invalid(), let.value().span()));
    }

    private Value typed(Operand operand, Stmt.Type type, String operation) {
        Types types = new Types(context);
        Optional<Shape> declared = types.ofLet(type, operand);
        return context.reporter()
                .attempt(
                        () -> {
                            if (!operand.isInvalid()
                                    && operand.shape().rank()
                                            != type.dimensions().size()) {
                                String written = type.dimensions().isEmpty()
                                        ? "[]"
                                        : type.dimensions()
                                                .getFirst()
                                                .span()
                                                .to(type.dimensions().getLast().span())
                                                .text();
                                throw Types.misfit(operand, type, written, "shape");
                            }
                            return operand.isInvalid() || declared.isEmpty()
                                    ? new Value.Invalid()
                                    : new Value.Tensor(
                                            types.conform(operand, type, declared.get(), "shape", operation));
                        },
                        new Value.Invalid());
    }

    private void declare(Expr.Name name, Value value) {
        context.declare(name, Fact.Role.LET, value);
    }

    private void print(Stmt.Print print) {
        List<Step.Item> items = new ArrayList<>();
        for (Expr item : print.items()) {
            if (item instanceof Expr.Text text) {
                items.add(new Step.Text(text.value()));
                continue;
            }
            Operand operand = context.check(item);
            if (operand.value() instanceof Value.Num && print.items().size() == 1 && !inDef) {
                throw new Rejection(
                                Problem.WRONG_KIND, item.span(), "print needs a matrix; a scalar has no shape to print")
                        .hint("write [[...]] around it, or print a label with it");
            }
            if (!operand.isInvalid()) {
                items.add(new Step.Shown(context.steps().tensor(operand)));
            }
        }
        requireOutsideDef(print, "print");
        context.steps().add(new Step.Print(List.copyOf(items), print.span()));
    }

    private void save(Stmt.Save save) {
        Operand operand = context.check(save.value());
        requireOutsideDef(save, "save");
        context.dataFiles().save(save, operand);
    }

    private void requireOutsideDef(Stmt statement, String keyword) {
        if (inDef) {
            throw misplaced(statement, keyword, keyword + " is not allowed in a def")
                    .hint("return the value, and " + keyword + " it at the top level");
        }
    }
}
