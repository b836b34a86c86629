package org.mg.dsl.ide;

import com.google.common.collect.Multimaps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Spans in any file, in the protocol's form. */
record Locations(Workspace workspace, ShippedFiles shipped) {
    String uri(SourceFile file) {
        return workspace
                .uriIfOpen(file)
                .orElseGet(() -> file.path()
                        .orElseGet(() -> shipped.copyOf(file))
                        .toAbsolutePath()
                        .normalize()
                        .toUri()
                        .toString());
    }

    Location of(Span span) {
        return new Location(uri(span.file()), Positions.range(span));
    }

    List<Location> of(List<Span> spans) {
        Map<SourceFile, String> uris = new HashMap<>();
        return Each.map(
                spans, span -> new Location(uris.computeIfAbsent(span.file(), this::uri), Positions.range(span)));
    }

    WorkspaceEdit edit(List<Edit> edits) {
        Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
        Multimaps.index(edits, edit -> edit.span().file())
                .asMap()
                .forEach((file, its) -> changes.put(uri(file), Positions.edits(List.copyOf(its))));
        return new WorkspaceEdit(changes);
    }
}
