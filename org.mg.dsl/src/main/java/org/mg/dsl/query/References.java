package org.mg.dsl.query;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.mg.dsl.source.SourceFile;

/** Finds a name's occurrences in all files. Only a def can be named outside its own. */
public record References(Analysis analysis, Occurrence name, Project project) {
    public List<Occurrence> all() {
        String text = name.span().text();
        return files(file -> file.text().contains(text)).stream()
                .flatMap(file -> file.occurrences().like(name).stream())
                .toList();
    }

    /** This file, and of those that {@code mayMatter} lets through, the others that can see the name. */
    List<Analysis> files(Predicate<SourceFile> mayMatter) {
        if (name.kind() != Occurrence.Kind.FUNCTION || name.isBuiltIn()) {
            return List.of(analysis);
        }
        SourceFile home = name.origin().orElseThrow().file();
        Stream<Analysis> others = project.around(analysis.file()).around(home).files().stream()
                .filter(file -> !file.isSameFileAs(analysis.file()) && mayMatter.test(file))
                .map(file -> Analysis.of(file, project))
                .filter(other -> other.file().isSameFileAs(home) || imports(other, home));
        return Stream.concat(Stream.of(analysis), others).toList();
    }

    private static boolean imports(Analysis importer, SourceFile file) {
        return importer.inputs().stream().anyMatch(path -> file.isSameFileAs(SourceFile.of(path, "")));
    }
}
