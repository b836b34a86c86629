package org.mg.codegen.listing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.dsl.source.Span;

/** Generated text, and which of its lines come from which source. */
public record Listing(String text, List<Link> links) {
    /** Lines count from 0, and the last is included. */
    public record Link(Span source, int firstLine, int lastLine) {}

    /** Writes a listing line by line. Neighbouring lines of one source make one link. */
    public static final class Builder {
        private final StringBuilder text = new StringBuilder();
        private final List<Link> links = new ArrayList<>();
        private final Map<Span, Integer> latestLink = new HashMap<>();
        private int lines;

        public int lines() {
            return lines;
        }

        public void line(String line) {
            text.append(line).append('\n');
            lines++;
        }

        public void line(String line, Collection<Span> sources) {
            line(line);
            for (Span source : sources) {
                Integer latest = latestLink.get(source);
                if (latest != null && links.get(latest).lastLine >= lines - 2) {
                    links.set(latest, new Link(source, links.get(latest).firstLine, lines - 1));
                } else if (source.length() > 0) {
                    latestLink.put(source, links.size());
                    links.add(new Link(source, lines - 1, lines - 1));
                }
            }
        }

        /** Links the lines from this one to the last so far, such as a kernel's. Those inside keep their own links. */
        public void link(Collection<Span> sources, int firstLine) {
            sources.stream()
                    .filter(source -> source.length() > 0 && firstLine < lines)
                    .forEach(source -> links.add(new Link(source, firstLine, lines - 1)));
        }

        public Listing build() {
            return new Listing(text.toString(), List.copyOf(links));
        }
    }
}
