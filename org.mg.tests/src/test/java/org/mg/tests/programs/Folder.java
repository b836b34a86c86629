package org.mg.tests.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mg.dsl.source.SourceFile;

/** Where random programs run, with the files that they import and load. */
record Folder(Path path) {
    static final TermShape TABLE = TermShape.of(Extent.of(3), Extent.of(2));

    static Folder create(Path path) {
        Folder folder = new Folder(path);
        folder.write("table.csv", "a,b\n0.5,-1\n2,0.25\n-3,1.5\n");
        folder.write("library.mg", """
                def blend(a, b) = a - b / 4
                def halve(a) = a / 2
                def twice(f, a) = f(f(a))
                def same(a: tensor[r x c], b: tensor[r x c]) = a
                """);
        return folder;
    }

    /** Without the files that an earlier program has saved, which the checker would hold against this one. */
    SourceFile source(String text) {
        try (DirectoryStream<Path> saved = Files.newDirectoryStream(path, "*.npy")) {
            for (Path file : saved) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return SourceFile.of(path.resolve("program.mg"), text);
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(Files.createDirectories(path).resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
