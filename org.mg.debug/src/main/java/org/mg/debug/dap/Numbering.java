package org.mg.debug.dap;

import java.net.URI;
import java.nio.file.Path;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.Source;
import org.mg.dsl.source.SourceFile;

/** How the client names places: whether its lines and columns count from 0 or 1, and its files by path or by URI. */
record Numbering(int firstLine, int firstColumn, boolean usesUris) {
    static final Numbering USUAL = new Numbering(1, 1, false);

    static Numbering of(InitializeRequestArguments client) {
        return new Numbering(
                Boolean.FALSE.equals(client.getLinesStartAt1()) ? 0 : 1,
                Boolean.FALSE.equals(client.getColumnsStartAt1()) ? 0 : 1,
                "uri".equals(client.getPathFormat()));
    }

    int ourLine(int theirs) {
        return theirs - firstLine + 1;
    }

    int theirLine(int ours) {
        return ours + firstLine - 1;
    }

    Path path(Source source) {
        return usesUris ? Path.of(URI.create(source.getPath())) : Path.of(source.getPath());
    }

    Source source(SourceFile file) {
        Path path = file.path().orElseThrow().toAbsolutePath().normalize();
        Source source = new Source();
        source.setName(path.getFileName().toString());
        source.setPath(usesUris ? path.toUri().toString() : path.toString());
        return source;
    }
}
