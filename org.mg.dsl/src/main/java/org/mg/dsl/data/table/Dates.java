package org.mg.dsl.data.table;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.Ints;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a column of dates, as days since 1970-01-01 with the time as a fraction. The column must settle the order of day, month and year. */
final class Dates {
    sealed interface Reading {}

    record Days(ImmutableDoubleArray values) implements Reading {}

    record Ambiguous(String reason) implements Reading {}

    record None() implements Reading {}

    private static final double SECONDS_IN_A_DAY = 86_400;

    /** As in POSIX, two digits stand for a year from here on. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private static final String PART = "(\\d{1,4}|\\p{L}{3,9})(?:st|nd|rd|th)?";
    private static final String GAP = "(?:[-/]|[.,]? |\\.)";
    private static final Pattern DATE = Pattern.compile(
            "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)\\p{L}{0,6}\\.?,? )?" + PART + GAP + PART + "(?:" + GAP + PART + ")?"
                    + "(?:(?:T|,? )(?<hour>\\d\\d?):(?<minute>[0-5]\\d)(?::(?<second>[0-5]\\d(?:\\.\\d+)?))?(?: ?(?<half>[ap])m)?(?: ?(?:Z|UTC|GMT|(?<zone>[-+][01]\\d(?::?[0-5]\\d)?)))?)?");

    /** Which of a date's three parts is which. */
    private enum Order {
        YEAR_FIRST(0, 1, 2),
        DAY_FIRST(2, 1, 0),
        MONTH_FIRST(2, 0, 1);

        private final int year;
        private final int month;
        private final int day;

        Order(int year, int month, int day) {
            this.year = year;
            this.month = month;
            this.day = day;
        }

        Optional<LocalDate> read(List<String> parts) {
            try {
                int written = Integer.parseInt(parts.get(year));
                int digits = parts.get(year).length();
                int whole = digits == 4 ? written : FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100);
                // With a month's name, as in 05-Jan-20, nobody puts a short year first.
                boolean isYear =
                        digits == 4 || (digits == 2 && (this != YEAR_FIRST || Ints.tryParse(parts.get(month)) != null));
                return isYear && parts.get(day).length() <= 2
                        ? Optional.of(LocalDate.of(whole, month(parts.get(month)), Integer.parseInt(parts.get(day))))
                        : Optional.empty();
            } catch (NumberFormatException | DateTimeException _) {
                return Optional.empty();
            }
        }
    }

    private Dates() {}

    static Reading read(List<String> cells) {
        Map<Order, ImmutableDoubleArray.Builder> open = new EnumMap<>(Order.class);
        Stream.of(Order.values()).forEach(order -> open.put(order, ImmutableDoubleArray.builder()));
        for (String cell : cells) {
            Matcher date = DATE.matcher(cell);
            if (!date.matches() || Double.isNaN(time(date))) {
                return new None();
            }
            List<String> parts = parts(date);
            open.keySet().removeIf(order -> order.read(parts).isEmpty());
            if (open.isEmpty()) {
                return new None();
            }
            open.forEach((order, days) ->
                    days.add((double) order.read(parts).orElseThrow().toEpochDay() + time(date)));
        }
        List<ImmutableDoubleArray> readings = open.values().stream()
                .map(ImmutableDoubleArray.Builder::build)
                .distinct()
                .toList();
        return cells.isEmpty()
                ? new None()
                : readings.size() == 1
                        ? new Days(readings.getFirst())
                        : ambiguous(cells, readings.get(0), readings.get(1));
    }

    /** A month alone, as in {@code 2024-03} or {@code Mar 2024}, stands for its first day. */
    private static List<String> parts(Matcher date) {
        String first = date.group(1);
        String second = date.group(2);
        if (date.group(3) != null) {
            return List.of(first, second, date.group(3));
        }
        boolean isIso = date.group().matches("\\d{4}-\\d\\d");
        boolean isNamed = Ints.tryParse(first) == null && second.length() == 4;
        return isIso ? List.of(first, second, "1") : isNamed ? List.of(second, first, "1") : List.of("", "", "");
    }

    private static int month(String written) {
        for (Month month : Month.values()) {
            if (written.length() >= 3 && month.name().regionMatches(true, 0, written, 0, written.length())) {
                return month.getValue();
            }
        }
        return written.length() <= 2 ? Integer.parseInt(written) : 0;
    }

    /** In days, and in UTC if it names a zone; NaN if no clock shows it. */
    private static double time(Matcher date) {
        if (date.group("hour") == null) {
            return 0;
        }
        int hour = Integer.parseInt(date.group("hour"));
        String half = date.group("half");
        if (hour > (half == null ? 23 : 12)) {
            return Double.NaN;
        }
        hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        String zone = requireNonNullElse(date.group("zone"), "+00").replace(":", "") + "00";
        int ahead = (zone.startsWith("-") ? -1 : 1)
                * (60 * Integer.parseInt(zone, 1, 3, 10) + Integer.parseInt(zone, 3, 5, 10));
        int minutes = 60 * hour + Integer.parseInt(date.group("minute")) - ahead;
        return (60.0 * minutes + Double.parseDouble(requireNonNullElse(date.group("second"), "0"))) / SECONDS_IN_A_DAY;
    }

    private static Ambiguous ambiguous(List<String> cells, ImmutableDoubleArray one, ImmutableDoubleArray other) {
        int at = IntStream.range(0, cells.size())
                .filter(i -> one.get(i) != other.get(i))
                .findFirst()
                .orElseThrow();
        return new Ambiguous(
                "'%s' could be %s or %s, and no other cell settles which part is the day and which the month; save the dates as year-month-day"
                        .formatted(
                                cells.get(at),
                                LocalDate.ofEpochDay((long) Math.floor(one.get(at))),
                                LocalDate.ofEpochDay((long) Math.floor(other.get(at)))));
    }
}
