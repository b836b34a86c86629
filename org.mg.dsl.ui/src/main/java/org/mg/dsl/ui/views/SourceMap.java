package org.mg.dsl.ui.views;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.jface.text.ITextSelection;
import org.mg.dsl.ui.documents.Lines;
import org.mg.dsl.ui.server.MgServer;

/** Which lines of a view come from which pieces of the source. The links nest, and the most specific one wins. */
record SourceMap(List<Link> links) {
    static final SourceMap EMPTY = new SourceMap(List.of());

    record Link(int start, int end, int sourceLine, int firstLine, int lastLine) {
        boolean covers(int viewLine) {
            return firstLine <= viewLine && viewLine <= lastLine;
        }

        int sourceLength() {
            return end - start;
        }
    }

    static SourceMap of(List<MgServer.Link> links, Lines source) {
        return new SourceMap(links.stream()
                .map(link -> new Link(
                        source.offset(link.source().getStart()),
                        source.offset(link.source().getEnd()),
                        link.source().getStart().getLine(),
                        link.firstLine(),
                        link.lastLine()))
                .toList());
    }

    /** The links of the smallest piece that holds the selection, or else those that begin on its line. */
    List<Link> from(ITextSelection selection) {
        List<Link> around = links.stream()
                .filter(link -> link.start <= selection.getOffset()
                        && selection.getOffset() + selection.getLength() <= link.end)
                .toList();
        int smallest = around.stream().mapToInt(Link::sourceLength).min().orElse(0);
        return around.isEmpty()
                ? links.stream()
                        .filter(link -> link.sourceLine == selection.getStartLine())
                        .toList()
                : innermost(around.stream()
                        .filter(link -> link.sourceLength() == smallest)
                        .toList());
    }

    /** A whole kernel links to its outermost operation too, and counts only if that has no instructions in it. */
    private static List<Link> innermost(List<Link> ofOnePiece) {
        return ofOnePiece.stream()
                .filter(outer -> ofOnePiece.stream()
                        .noneMatch(inner ->
                                !inner.equals(outer) && outer.covers(inner.firstLine) && outer.covers(inner.lastLine)))
                .toList();
    }

    Optional<Link> to(int viewLine) {
        return links.stream()
                .filter(link -> link.covers(viewLine))
                .min(Comparator.<Link>comparingInt(link -> link.lastLine - link.firstLine)
                        .thenComparingInt(Link::sourceLength));
    }
}
