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
 * The names that some top-level statements may look up in the code above them, and those that they bind. It errs towards more.
 *
 * @param functions those that they call or pass, and those that they define, which must not be defined yet
 * @param types likewise
 * @param hasImport whether they import a file, whose defs could clash with any name
 * @param lets the names that their top-level lets bind, which hide any from above
 * @param perhapsBound those, the dimensions in their types, and the names that their blocks bind
 */
record SectionNames(
        Set<String> values,
        Set<String> functions,
        Set<String> types,
        boolean hasImport,
        Set<String> lets,
        Set<String> perhapsBound) {
    /** @param inNamedTypes the names in any named type, which count as written wherever one is used */
    static SectionNames of(List<Stmt> statements, Set<String> inNamedTypes) {
        SectionNames names = new SectionNames(
                new HashSet<>(),
                new HashSet<>(),
                new HashSet<>(),
                Each.any(statements, Stmt.Import.class::isInstance),
                new HashSet<>(),
                new HashSet<>());
        names.block(statements, names.lets, false);
        names.notePerhapsBound(statements);
        if (!names.types.isEmpty()) {
            names.values.addAll(inNamedTypes);
            names.perhapsBound.addAll(inNamedTypes);
        }
        return names;
    }

    static Stream<String> inTypes(Stmt statement) {
        return Each.only(Expr.Name.class, Nodes.types(statement).flatMap(type -> Nodes.expressions(type.dimensions())))
                .map(Expr.Name::text);
    }

    private void notePerhapsBound(List<Stmt> statements) {
        for (Stmt statement : statements) {
            switch (statement) {
                case Stmt.Let let -> {
                    let.bindings()
                            .forEach(binding -> perhapsBound.add(binding.name().text()));
                    inTypes(let).forEach(perhapsBound::add);
                }
                case Stmt.Param param -> perhapsBound.add(param.name().text());
                case Stmt.For _, Stmt.While _, Stmt.If _ -> notePerhapsBound(Nodes.body(statement));
                default -> {}
            }
        }
    }

    /** @param carries whether a let here gives a new value to a name from above, if there is one */
    private void block(List<Stmt> statements, Set<String> bound, boolean carries) {
        for (Stmt statement : statements) {
            inTypes(statement).forEach(name -> read(name, bound));
            Each.only(Stmt.NamedType.class, Nodes.types(statement).flatMap(Stmt.Type::parts))
                    .forEach(type -> types.add(type.name().text()));
            Nodes.expressions(statement).forEach(expression -> {
                if (expression instanceof Expr.Name name) {
                    read(name.text(), bound);
                } else if (expression instanceof Expr.Call call) {
                    functions.add(call.callee().text());
                    // A call of `not` is the operator unless a value has that name.
                    if (call.callee().text().equals("not")) {
                        read("not", bound);
                    }
                }
            });
            switch (statement) {
                case Stmt.Let let ->
                    let.bindings().forEach(binding -> {
                        if (carries) {
                            read(binding.name().text(), bound);
                        }
                        bound.add(binding.name().text());
                    });
                case Stmt.Param param -> {
                    read(param.name().text(), bound);
                    bound.add(param.name().text());
                }
                case Stmt.For loop -> nested(loop.block().statements(), bound, List.of(loop.counter()), true);
                case Stmt.If _, Stmt.While _, Stmt.Test _ ->
                    Nodes.blocks(statement).forEach(block -> nested(block.statements(), bound, List.of(), true));
                case Stmt.Def def -> {
                    functions.add(def.name().text());
                    nested(def.body(), bound, Each.map(def.parameters(), Stmt.Binding::name), false);
                }
                case Stmt.BrokenDef def -> functions.add(def.name().text());
                case Stmt.TypeDef named -> types.add(named.name().text());
                case Stmt.Precision _,
                        Stmt.Import _,
                        Stmt.Print _,
                        Stmt.Draw _,
                        Stmt.Return _,
                        Stmt.Save _,
                        Stmt.Assert _,
                        Stmt.Break _,
                        Stmt.Continue _ -> {}
            }
        }
    }

    private void nested(List<Stmt> body, Set<String> bound, List<Expr.Name> declared, boolean carries) {
        Set<String> inside = new HashSet<>(bound);
        declared.forEach(name -> inside.add(name.text()));
        block(body, inside, carries);
    }

    /** A name that is no value's may be a function's. */
    private void read(String name, Set<String> bound) {
        functions.add(name);
        if (!bound.contains(name)) {
            values.add(name);
        }
    }
}
