package org.mg.dsl.program;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnosed;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/**
 * The one result of checking a file, which editors, the command line and code generation all read. With errors,
 * only the diagnostics and the facts mean anything.
 *
 * @param exports the file's own typed defs
 * @param tests none if it was checked for compiling
 * @param inputs the other files that the result depends on: imports and data
 */
public record CheckedProgram(
        SourceFile file,
        ElementType precision,
        Definition main,
        List<TypedDef> exports,
        List<Parameter> parameters,
        List<Test> tests,
        List<Diagnostic> diagnostics,
        List<Fact> facts,
        Set<Path> inputs)
        implements Diagnosed {

    public record Test(String name, Definition body, Span span) {}

    public CheckedProgram with(ElementType other) {
        return new CheckedProgram(file, other, main, exports, parameters, tests, diagnostics, facts, inputs);
    }

    /** The names whose values are known, apart from dimensions, in the order of the text. */
    public List<Fact.Declaration> declarations() {
        return Each.only(Fact.Declaration.class, facts.stream())
                .filter(declaration -> declaration.role() != Fact.Role.DIMENSION)
                .filter(declaration -> !(declaration.value() instanceof Value.Invalid))
                .sorted(Comparator.comparingInt(
                        declaration -> declaration.span().start()))
                .toList();
    }

    /** The tables that a run of the top level may read. */
    public Set<StoredTable> tables() {
        Set<StoredTable> tables = new HashSet<>();
        Reach.walk(
                List.of(main),
                new HashSet<Definition>()::add,
                (definition, visit) -> Step.walk(definition.body(), step -> {
                    if (step instanceof Step.Call call) {
                        visit.accept(call.callee());
                    } else if (step instanceof Step.Compute compute
                            && compute.operation() instanceof Operation.Stored(StoredTable table)) {
                        tables.add(table);
                    }
                }));
        return tables;
    }
}
