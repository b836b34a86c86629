package org.mg.dsl.ide;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.query.References;
import org.mg.dsl.query.Rename;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;

/** From a name to its definition and its uses, and renaming it. */
record Navigation(Analysis analysis, int offset, Locations locations) {
    List<Location> definition() {
        return references().flatMap(References::definition).map(locations::of).or(this::namedFile).stream()
                .toList();
    }

    private Optional<Location> namedFile() {
        return Span.around(analysis.tokensNear(offset), Token::span, offset)
                .filter(token -> token.kind() == Token.Kind.STRING)
                .map(token -> token.text().replace("\"", "").replace('\\', '/'))
                .filter(text -> !text.contains("\0"))
                .map(text -> analysis.file().directory().resolve(text))
                .filter(Files::isRegularFile)
                .map(path -> locations.of(new Span(SourceFile.of(path, ""), 0, 0)));
    }

    List<Location> references(boolean withDeclarations) {
        return locations.of(references().stream()
                .flatMap(name -> name.all().stream())
                .filter(use -> withDeclarations || !use.declares())
                .map(Occurrence::span)
                .toList());
    }

    List<DocumentHighlight> highlights() {
        return references().stream()
                .flatMap(name -> name.inThisFile().stream())
                .map(use -> new DocumentHighlight(
                        Positions.range(use.span()),
                        use.declares() ? DocumentHighlightKind.Write : DocumentHighlightKind.Read))
                .toList();
    }

    Range renamed() {
        return Positions.range(rename().span());
    }

    WorkspaceEdit renameTo(String newName) {
        return locations.edit(rename().to(newName));
    }

    private Rename rename() {
        Occurrence name = name().filter(_ -> !locations.shipped().include(analysis.file()))
                .orElseThrow(() ->
                        Requests.refusal(ResponseErrorCode.RequestFailed, "there is no name here that can be renamed"));
        return new Rename(analysis, name, locations.workspace().project());
    }

    private Optional<References> references() {
        return name().map(name ->
                new References(analysis, name, locations.workspace().project()));
    }

    private Optional<Occurrence> name() {
        return analysis.occurrences().at(offset);
    }
}
