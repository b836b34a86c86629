package org.mg.dsl.check;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * The names that some top-level statements may look up in the code above them, and those that they bind. It errs towards
 * more.
 *
 * @param functions those that they call, and those that they define, which must not be defined yet
 * @param hasImport whether they import a file, whose defs could clash with any name
 * @param lets the names that their top-level lets bind, which hide any from above
 * @param perhapsBound those, the dimensions in their types, and the names that their loops bind
 */
record SectionNames(
        Set<String> values, Set<String> functions, boolean hasImport, Set<String> lets, Set<String> perhapsBound) {
    static SectionNames of(List<Stmt> statements) {
        SectionNames free = new SectionNames(
                new HashSet<>(),
                new HashSet<>(),
                Each.any(statements, Stmt.Import.class::isInstance),
                new HashSet<>(),
                new HashSet<>());
        free.block(statements, free.lets, false);
        free.notePerhapsBound(statements);
        return free;
    }

    private void notePerhapsBound(List<Stmt> statements) {
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Let let) {
                let.bindings()
                        .forEach(binding -> perhapsBound.add(binding.name().text()));
                Each.only(Expr.Name.class, Nodes.types(let).flatMap(type -> Nodes.expressions(type.dimensions())))
                        .forEach(name -> perhapsBound.add(name.text()));
            } else if (statement instanceof Stmt.For loop) {
                perhapsBound.add(loop.counter().text());
                notePerhapsBound(loop.body());
            }
        }
    }

    private void block(List<Stmt> statements, Set<String> bound, boolean inLoop) {
        for (Stmt statement : statements) {
            Stream<Expr> inTypes = Nodes.types(statement).flatMap(type -> Nodes.expressions(type.dimensions()));
            Stream.concat(Nodes.expressions(statement), inTypes).forEach(expression -> {
                if (expression instanceof Expr.Name name) {
                    read(name, bound);
                } else if (expression instanceof Expr.Call call) {
                    functions.add(call.callee().text());
                }
            });
            switch (statement) {
                case Stmt.Let let ->
                    let.bindings().forEach(binding -> {
                        // A loop carries the name if it is bound above.
                        if (inLoop) {
                            read(binding.name(), bound);
                        }
                        bound.add(binding.name().text());
                    });
                case Stmt.For loop -> nested(loop.body(), bound, List.of(loop.counter()), true);
                case Stmt.Def def -> {
                    functions.add(def.name().text());
                    nested(def.body(), bound, Each.map(def.parameters(), Stmt.Binding::name), false);
                }
                case Stmt.BrokenDef def -> functions.add(def.name().text());
                case Stmt.Import _, Stmt.Print _, Stmt.Return _, Stmt.Save _ -> {}
            }
        }
    }

    private void nested(List<Stmt> body, Set<String> bound, List<Expr.Name> declared, boolean inLoop) {
        Set<String> inside = new HashSet<>(bound);
        declared.forEach(name -> inside.add(name.text()));
        block(body, inside, inLoop);
    }

    private void read(Expr.Name name, Set<String> bound) {
        if (!bound.contains(name.text())) {
            values.add(name.text());
        }
    }
}
