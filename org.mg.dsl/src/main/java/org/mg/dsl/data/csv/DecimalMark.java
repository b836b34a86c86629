package org.mg.dsl.data.csv;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways to write numbers: {@code 1,234.5} and {@code 1.234,5}. */
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    /** The minus sign, and the dashes that word processors put in its place. */
    private static final Pattern OTHER_MINUS = Pattern.compile("[\\u2212\\u2010-\\u2013]");

    private static final Pattern FULL_WIDTH = Pattern.compile("[\\uFF0B\\uFF0D\\uFF0E\\uFF10-\\uFF19]+");

    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    private final char mark;
    private final Pattern whole;
    private final Pattern grouped;

    DecimalMark(char mark, char groupMark) {
        this.mark = mark;
        this.whole = Pattern.compile("([^\\p{L}∞" + mark + "]++)(?:[" + mark + "]0*+)?");
        // Groups of three, or the Indian 12,34,567.
        this.grouped = Pattern.compile("[-+]?[1-9]\\d{0,2}([" + groupMark + "'\\u2019 \\u00A0\\u2009\\u202F])"
                + "(?:(?:\\d{3}\\1){0,9}|(?<!\\d{3}.)(?<=,)(?:\\d\\d,){1,9})\\d{3}(?:[" + mark + "]\\d*)?");
    }

    char character() {
        return mark;
    }

    DecimalMark other() {
        return this == POINT ? COMMA : POINT;
    }

    static boolean isNumber(String cell) {
        return POINT.read(cell).isPresent() || COMMA.read(cell).isPresent();
    }

    /** Digits, and perhaps a sign. */
    static boolean isPlainInteger(String cell) {
        int start = skipSign(cell, 0);
        return start < cell.length() && skipDigits(cell, start) == cell.length();
    }

    OptionalDouble read(String cell) {
        return isPlain(cell) ? OptionalDouble.of(parsePlain(cell)) : readUnusual(cell);
    }

    /** Whether the cell is a whole number, without an exponent, that {@code value} is only close to. */
    boolean isRounded(String cell, double value) {
        if (!(Math.abs(value) >= 0x1p53)) {
            return false;
        }
        Matcher parts = whole.matcher(narrowed(cell));
        if (!parts.matches()) {
            return false;
        }
        String digits = CharMatcher.is('0').trimLeadingFrom(DIGITS.retainFrom(parts.group(1)));
        return Double.isInfinite(value) || !digits.equals(new BigDecimal(Math.abs(value)).toPlainString());
    }

    private OptionalDouble readUnusual(String cell) {
        String text = OTHER_MINUS.matcher(narrowed(cell)).replaceAll("-").toLowerCase(Locale.ROOT);
        Matcher groups = grouped.matcher(text);
        // Fortran writes its exponents with a D.
        String plain = groups.matches() ? text.replace(groups.group(1), "") : text.replace('d', 'e');
        if (isPlain(plain)) {
            return OptionalDouble.of(parsePlain(plain));
        }
        return switch (text.substring(skipSign(text, 0))) {
            case "nan" -> OptionalDouble.of(Double.NaN);
            case "inf", "infinity", "∞" ->
                OptionalDouble.of(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
            default -> OptionalDouble.empty();
        };
    }

    /** East Asian keyboards type full-width digits and signs. */
    private static String narrowed(String cell) {
        return FULL_WIDTH.matcher(cell).replaceAll(wide -> Normalizer.normalize(wide.group(), Normalizer.Form.NFKC));
    }

    private double parsePlain(String text) {
        return Double.parseDouble(text.replace(mark, '.'));
    }

    /** No regular expression, since every cell passes here. Java's own parser would take {@code 1f} too. */
    private boolean isPlain(String text) {
        int start = skipSign(text, 0);
        int end = skipDigits(text, start);
        boolean hasMark = end < text.length() && text.charAt(end) == mark;
        if (hasMark) {
            end = skipDigits(text, end + 1);
        }
        if (end - start == (hasMark ? 1 : 0)) {
            return false;
        }
        if (end < text.length() && (text.charAt(end) == 'e' || text.charAt(end) == 'E')) {
            int exponent = skipSign(text, end + 1);
            return exponent < text.length() && skipDigits(text, exponent) == text.length();
        }
        // `1,` and `,1` are pieces of a list, not numbers.
        return end == text.length() && (this == POINT || (!text.endsWith(",") && text.charAt(start) != ','));
    }

    private static int skipSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
    }

    private static int skipDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
