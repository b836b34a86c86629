package org.mg.debug.run;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.debug.values.Shown;
import org.mg.debug.values.TensorView;
import org.mg.dsl.check.body.Site;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.DiagnosticException;
import org.mg.runtime.Host;
import org.mg.runtime.RunFailure;

/** Evaluates expressions in frames. Each is checked once for each site, since a condition is asked at every hit. */
final class Watches {
    private record Key(Site site, String text) {}

    /** A placeholder in a log message. */
    private static final Pattern HOLE = Pattern.compile("\\{([^{}]+)}");

    private final Map<Key, Watch> checked = new HashMap<>();
    private final ElementType precision;

    Watches(ElementType precision) {
        this.precision = precision;
    }

    /** Any thread may ask. */
    synchronized Watch check(Site site, String text) {
        try {
            return checked.computeIfAbsent(new Key(site, text), _ -> new Watch(site, text));
        } catch (DiagnosticException e) {
            throw new Refusal(e.diagnostic().message());
        }
    }

    Shown evaluate(Frame frame, String text, Host host) {
        try {
            return check(frame.site(), text).evaluate(frame, precision, host);
        } catch (RunFailure failure) {
            throw new Refusal(String.valueOf(failure.getMessage()).replaceAll("\n  at expression:\\d+:\\d+", ""));
        }
    }

    boolean holds(Frame frame, String condition, Host host) {
        return switch (evaluate(frame, condition, host)) {
            case Shown.Plain(String type, String digits)
            when type.equals("number") || type.equals("size") -> !digits.equals("0");
            case TensorView tensor when tensor.count() == 1 -> tensor.read(elements -> elements.applyAsDouble(0)) != 0;
            case Shown other ->
                throw new Refusal("a condition is one value, not " + other.type() + "; write any(...) or all(...)");
        };
    }

    /** With each expression in braces replaced by its summary, or by what is wrong with it. */
    String fill(Frame frame, String message, Host host) {
        return HOLE.matcher(message).replaceAll(hole -> {
            try {
                return Matcher.quoteReplacement(
                        evaluate(frame, hole.group(1), host).contents());
            } catch (Refusal refusal) {
                return Matcher.quoteReplacement("<" + refusal.getMessage() + ">");
            }
        });
    }
}
