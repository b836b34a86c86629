package org.mg.dsl.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Finds where a name is declared and used, in all files. */
public record References(Analysis analysis, Occurrence name, Project project) {
    public Optional<Span> definition() {
        return isField() ? FieldUses.near(analysis, name.span(), project).definition() : name.origin();
    }

    public List<Occurrence> inThisFile() {
        return isField()
                ? occurrences(FieldUses.near(analysis, name.span(), project)).stream()
                        .filter(use -> use.span().file().equals(analysis.file()))
                        .toList()
                : analysis.occurrences().like(name);
    }

    public List<Occurrence> all() {
        if (isField()) {
            return occurrences(FieldUses.everywhere(analysis, name.span(), project));
        }
        String text = name.span().text();
        return files(file -> file.text().contains(text)).stream()
                .flatMap(file -> file.occurrences().like(name).stream())
                .toList();
    }

    private boolean isField() {
        return name.kind() == Occurrence.Kind.FIELD;
    }

    private static List<Occurrence> occurrences(FieldUses uses) {
        return Each.map(uses.mentions(), FieldMention::occurrence);
    }

    /** This file, the name's own, and of those that {@code mayMatter} lets through, the others that can see it. */
    List<Analysis> files(Predicate<SourceFile> mayMatter) {
        if (name.isBuiltIn() || !isExported(name.origin().orElseThrow())) {
            return List.of(analysis);
        }
        SourceFile home = name.origin().orElseThrow().file();
        List<Analysis> files = new ArrayList<>(List.of(analysis));
        if (!home.isSameFileAs(analysis.file())) {
            files.add(Analysis.of(home, project));
        }
        files.addAll(project.around(analysis.file())
                .importers(home, file -> !file.isSameFileAs(analysis.file()) && mayMatter.test(file)));
        return files;
    }

    /** An import brings defs, types with their dimensions, and the numbers and params of the top level. */
    private boolean isExported(Span origin) {
        if (!origin.file().equals(analysis.file()) || name.kind() == Occurrence.Kind.FUNCTION) {
            return true;
        }
        return Each.any(
                analysis.statements(origin),
                statement -> statement instanceof Stmt.TypeDef
                        || statement instanceof Stmt.Param
                        || (statement instanceof Stmt.Let
                                && Each.any(analysis.values(origin), Value.Num.class::isInstance)));
    }
}
