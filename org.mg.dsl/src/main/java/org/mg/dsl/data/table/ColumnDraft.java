package org.mg.dsl.data.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/** Collects what is known of a column while its cells go by. It numbers the distinct texts as they come, and works out their meanings at the end. */
public final class ColumnDraft {
    /** The first cell that has some text.  */
    public record Sighting(String text, long line, int position) {}

    /** A column, and for each distinct text its value, unless the column was written as numbers. */
    public record Finished(Column column, Optional<double[]> meanings) {}

    private final String name;
    private final List<String> firstCells = new ArrayList<>();
    private final SequencedMap<String, Sighting> texts = new LinkedHashMap<>();
    private long missing;

    public ColumnDraft(String name) {
        this.name = name;
    }

    /** For one of the first {@link Column#CELLS_SHOWN} rows. */
    public void show(String cell) {
        firstCells.add(cell);
    }

    /** Counts a missing cell, and gives its value. */
    public double missing() {
        missing++;
        return Double.NaN;
    }

    /** A stand-in for the text's value. */
    public double text(String text, long line) {
        Sighting known = texts.get(text);
        if (known == null) {
            known = new Sighting(text, line, texts.size());
            texts.put(text, known);
        }
        return known.position;
    }

    /** In the order of the file. */
    public Collection<Sighting> sightings() {
        return texts.values();
    }

    /** For a column whose cells were all given their values. */
    public Finished as(Column.Kind kind) {
        return new Finished(new Column(name, kind, missing, List.copyOf(firstCells), List.of(), ""), Optional.empty());
    }

    /**
     * For a column of texts, which may turn out to be truths or dates.
     *
     * @param objection why they are no numbers
     */
    public Finished fromTexts(String objection) {
        List<String> all = List.copyOf(texts.keySet());
        if (!all.isEmpty()
                && all.stream().allMatch(text -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return with(
                    Column.Kind.TRUTH,
                    all.stream()
                            .mapToDouble(text -> text.equalsIgnoreCase("true") ? 1 : 0)
                            .toArray());
        }
        return switch (Dates.read(all)) {
            case Dates.Days days -> with(Column.Kind.DATE, days.values().toArray());
            case Dates.Ambiguous(String reason) -> asText(reason);
            case Dates.None _ -> asText(objection);
        };
    }

    private Finished with(Column.Kind kind, double[] meanings) {
        return new Finished(as(kind).column, Optional.of(meanings));
    }

    private Finished asText(String objection) {
        Comparator<String> byCodePoints = (a, b) ->
                Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
        boolean hasSurrogates =
                texts.keySet().stream().anyMatch(text -> text.length() != text.codePointCount(0, text.length()));
        Comparator<String> order = hasSurrogates ? byCodePoints : Comparator.naturalOrder();
        List<String> levels = texts.keySet().stream().sorted(order).toList();
        double[] codes = texts.keySet().stream()
                .mapToDouble(text -> Collections.binarySearch(levels, text, order))
                .toArray();
        return new Finished(
                new Column(name, Column.Kind.TEXT, missing, List.copyOf(firstCells), levels, objection),
                Optional.of(codes));
    }
}
