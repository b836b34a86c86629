package org.mg.codegen.backend.llvm;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Attribution;
import org.mg.codegen.listing.Listing;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/**
 * The {@code !dbg} locations of a module, which LLVM carries through its optimiser and into {@code .loc}. Operations
 * that start at one place get neighbouring columns, so that each location leads back to its own span.
 */
public final class DebugInfo {
    /** Lines and columns count from 1. No two sites share one, even in different files. */
    record Place(int line, int column) {}

    private record Site(Attribution routine, Span span) {}

    private static final int UNIT = 0;
    private static final int SIGNATURE = 3;

    /** LLVM drops a greater column. */
    private static final int MAX_COLUMN = 65_535;

    private final List<String> nodes = new ArrayList<>(
            List.of("", "!{i32 2, !\"Debug Info Version\", i32 3}", "!{}", "!DISubroutineType(types: !2)"));
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<Site, Place> places = new HashMap<>();
    private final Map<Place, Site> sites = new HashMap<>();
    private final Map<Place, Integer> nextColumn = new HashMap<>();
    private final Map<String, Integer> subprograms = new HashMap<>();
    private final SetMultimap<Integer, Place> placesBySubprogram = LinkedHashMultimap.create();

    /** Gives the number of the routine's node. */
    int subprogram(String name, Attribution routine) {
        int file = file(routine.span());
        if (nodes.get(UNIT).isEmpty()) {
            nodes.set(
                    UNIT,
                    "distinct !DICompileUnit(language: DW_LANG_C, file: !" + file
                            + ", producer: \"mgc\", isOptimized: true, emissionKind: DebugDirectivesOnly)");
        }
        int subprogram = node(
                "distinct !DISubprogram(name: \"%s\", file: !%s, line: %s, type: !%s, spFlags: DISPFlagDefinition, unit: !%s)"
                        .formatted(name, file, routine.span().line(), SIGNATURE, UNIT));
        subprograms.put(name, subprogram);
        return subprogram;
    }

    int location(int subprogram, Attribution routine, Span span) {
        Place place = places.computeIfAbsent(new Site(routine, span), this::freePlace);
        placesBySubprogram.put(subprogram, place);
        int scope = span.file().equals(routine.span().file())
                ? subprogram
                : node("!DILexicalBlockFile(scope: !" + subprogram + ", file: !" + file(span) + ", discriminator: 0)");
        return node("!DILocation(line: " + place.line + ", column: " + place.column + ", scope: !" + scope + ")");
    }

    /** Those of a routine's instructions, each once, in the order of the instructions. */
    List<Place> places(String routine) {
        return List.copyOf(placesBySubprogram.get(subprograms.getOrDefault(routine, UNIT)));
    }

    private Place freePlace(Site site) {
        SourceFile file = site.span.file();
        Place start = new Place(site.span.line(), file.columnOf(site.span.start()) + 1);
        int column = nextColumn.getOrDefault(start, start.column);
        while (sites.containsKey(new Place(start.line, column))) {
            column++;
        }
        nextColumn.put(start, column + 1);
        Place place = new Place(start.line, column > MAX_COLUMN ? 0 : column);
        sites.putIfAbsent(place, site);
        return place;
    }

    /** What an instruction at this place stands for. LLVM gives line 0 to one that it has made of several. */
    Set<Span> sources(Place place) {
        Site site = sites.get(place);
        return site == null ? Set.of() : site.routine.sources(site.span);
    }

    private int file(Span span) {
        return node("!DIFile(filename: \"" + fileName(span.file()) + "\", directory: \"\")");
    }

    /** Without the characters that could end a string or a line. */
    private static String fileName(SourceFile file) {
        return file.name().replaceAll("[^\\p{L}\\p{N}_ ./:+-]", "_");
    }

    private int node(String text) {
        return numbers.computeIfAbsent(text, _ -> {
            nodes.add(text);
            return nodes.size() - 1;
        });
    }

    /** The first number that no node of its own has. */
    int size() {
        return nodes.size();
    }

    void write(Listing.Builder out) {
        if (!nodes.get(UNIT).isEmpty()) {
            out.line("");
            out.line("!llvm.dbg.cu = !{!0}");
            out.line("!llvm.module.flags = !{!1}");
            IntStream.range(0, nodes.size()).forEach(i -> out.line("!" + i + " = " + nodes.get(i)));
        }
    }
}
