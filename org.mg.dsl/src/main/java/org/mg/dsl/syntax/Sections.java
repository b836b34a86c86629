package org.mg.dsl.syntax;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** One version of a file, as a row of {@link Section}s. It shares most of them with the version before. */
public final class Sections {
    private final SourceFile file;
    private final List<Section> list;
    private final boolean isBalanced;

    /** Where each section starts in the file. */
    private final int[] offsets;

    /** For each text that sections point into, their positions in the list by where they start in that text. */
    private final Supplier<Map<SourceFile, NavigableMap<Integer, Integer>>> positions = Suppliers.memoize(this::index);

    /** @param isBalanced see {@link SyntaxTree} */
    public Sections(SourceFile file, List<Section> list, boolean isBalanced) {
        this.file = file;
        this.list = List.copyOf(list);
        this.isBalanced = isBalanced;
        this.offsets = new int[list.size()];
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] = offsets[i - 1] + list.get(i - 1).extent().length();
        }
    }

    public SourceFile file() {
        return file;
    }

    public List<Section> list() {
        return list;
    }

    public boolean isBalanced() {
        return isBalanced;
    }

    /** The position of the section that holds the offset. The last one holds the end of the file too. */
    public int at(int offset) {
        int found = Arrays.binarySearch(offsets, offset);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** Brings the syntax of the section at this position into the file. */
    public Relocation relocation(int position) {
        return new Relocation(
                file, offsets[position] - list.get(position).extent().start());
    }

    /** Where a span from any of the sections stands in the file. One from another file stays as it is. */
    public Span place(Span span) {
        NavigableMap<Integer, Integer> inText = positions.get().get(span.file());
        return inText == null
                ? span
                : relocation(requireNonNull(inText.floorEntry(span.start())).getValue())
                        .span(span);
    }

    private Map<SourceFile, NavigableMap<Integer, Integer>> index() {
        Map<SourceFile, NavigableMap<Integer, Integer>> index = new HashMap<>();
        for (int i = 0; i < list.size(); i++) {
            Span extent = list.get(i).extent();
            index.computeIfAbsent(extent.file(), _ -> new TreeMap<>()).put(extent.start(), i);
        }
        return index;
    }

    public List<Diagnostic> errors() {
        return IntStream.range(0, list.size())
                .boxed()
                .flatMap(i -> relocation(i).diagnostics(list.get(i).errors()).stream())
                .toList();
    }
}
