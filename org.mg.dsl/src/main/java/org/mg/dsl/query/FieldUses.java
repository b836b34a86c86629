package org.mg.dsl.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * One field, in all the files that its records flow through.
 *
 * @param files those that were followed, the one with the field first
 */
record FieldUses(FieldFlow flow, FieldMention field, List<Analysis> files) {
    /** In this file and in what it imports. */
    static FieldUses near(Analysis analysis, Span name, Project project) {
        FieldFlow flow = new FieldFlow();
        List<Analysis> files = new ArrayList<>();
        follow(analysis, project, flow, files);
        return new FieldUses(flow, flow.at(name).orElseThrow(), files);
    }

    /** Also in the files that import one with a mention, which may lead to more such files. */
    static FieldUses everywhere(Analysis analysis, Span name, Project project) {
        FieldUses uses = near(analysis, name, project);
        Set<Object> searched = new HashSet<>();
        Optional<SourceFile> home = Optional.of(analysis.file());
        while (home.isPresent()) {
            searched.add(home.get().identity());
            project.around(analysis.file())
                    .importers(home.get(), file -> !isAmong(file, uses.files))
                    .forEach(importer -> follow(importer, project, uses.flow, uses.files));
            home = uses.mentions().stream()
                    .map(mention -> mention.span().file())
                    .distinct()
                    .filter(file -> !searched.contains(file.identity()))
                    .findFirst();
        }
        return uses;
    }

    private static void follow(Analysis file, Project project, FieldFlow flow, List<Analysis> followed) {
        if (!isAmong(file.file(), followed)) {
            followed.add(file);
            flow.add(file);
            project.importedBy(file).stream()
                    .filter(imported -> !isAmong(imported, followed))
                    .forEach(imported -> follow(Analysis.of(imported, project), project, flow, followed));
        }
    }

    private static boolean isAmong(SourceFile file, List<Analysis> files) {
        return Each.any(files, other -> other.file().isSameFileAs(file));
    }

    List<FieldMention> mentions() {
        return flow.like(field);
    }

    /** In a type if there is one, and otherwise in the first record that has it. */
    Optional<Span> definition() {
        return mentions().stream()
                .filter(FieldMention::declares)
                .min(Comparator.comparing(mention -> mention.form() != FieldMention.Form.TYPE))
                .map(FieldMention::span);
    }
}
