package org.mg.dsl.ui.testing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.core.resources.IFile;
import org.eclipse.lsp4j.Range;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.server.MgServer;

/** A row of the Tests view. */
sealed interface TestRow {
    IFile file();

    List<Test> tests();

    record Source(IFile file, List<Test> tests) implements TestRow {}

    /** Its namesakes are the tests before it in its file that have the same name. */
    record Test(IFile file, String name, int namesakes, Range range) implements TestRow {
        @Override
        public List<Test> tests() {
            return List.of(this);
        }

        /** From 1. */
        int line() {
            return range.getStart().getLine() + 1;
        }

        /** Stays the same while the test moves about in its file. */
        List<Object> key() {
            return List.of(file, name, namesakes);
        }
    }

    static List<Source> byFile(List<MgServer.Test> found) {
        Map<IFile, List<Test>> files =
                new TreeMap<>(Comparator.comparing(file -> file.getFullPath().toString()));
        for (MgServer.Test test : found) {
            WorkspaceFiles.path(test.location().getUri())
                    .flatMap(WorkspaceFiles::inWorkspace)
                    .ifPresent(file -> {
                        List<Test> siblings = files.computeIfAbsent(file, absent -> new ArrayList<>());
                        long namesakes = siblings.stream()
                                .filter(sibling -> sibling.name().equals(test.name()))
                                .count();
                        siblings.add(new Test(
                                file,
                                test.name(),
                                (int) namesakes,
                                test.location().getRange()));
                    });
        }
        return files.entrySet().stream()
                .map(file -> new Source(file.getKey(), List.copyOf(file.getValue())))
                .toList();
    }
}
