package org.mg.dsl.ui.server;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** The standard protocol, and the messages that {@code mgc lsp} adds to it. */
public interface MgServer extends LanguageServer {
    @JsonRequest("mg/view")
    CompletableFuture<View> view(ViewParams params);

    @JsonRequest("mg/pictures")
    CompletableFuture<Pictures> pictures(PicturesParams params);

    @JsonRequest("mg/tests")
    CompletableFuture<List<Test>> tests(TestsParams params);

    @JsonNotification("mg/live")
    void live(LiveParams params);

    record ViewParams(TextDocumentIdentifier textDocument, String stage, ViewOptions options) {}

    record ViewOptions(String arch, boolean optimized) {}

    record View(String text, List<Link> links) {}

    /** The lines of a view, from 0 and inclusive, that come from a piece of the source. */
    record Link(Range source, int firstLine, int lastLine) {}

    /** With a scale, which multiplies the size in pixels, the images are PNG; without, SVG. */
    record PicturesParams(
            String feed,
            int width,
            int height,
            boolean dark,
            List<Integer> logarithmic,
            @Nullable Double scale) {}

    record Pictures(List<Picture> pictures) {}

    /** The image is in base 64. */
    record Picture(int number, String title, boolean hasAxes, String image) {}

    /** Without a document, it asks for the tests of all projects. */
    record TestsParams(@Nullable TextDocumentIdentifier textDocument) {}

    record Test(String name, Location location) {}

    record LiveParams(
            @Nullable TextDocumentIdentifier textDocument,
            @Nullable String feed) {
        public static final LiveParams OFF = new LiveParams(null, null);
    }
}
