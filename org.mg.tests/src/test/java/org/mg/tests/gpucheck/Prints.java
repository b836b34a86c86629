package org.mg.tests.gpucheck;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.Optional;

/** What {@code --print json} writes. It needs no test library, since the GPU check uses it too. */
public final class Prints {
    private Prints() {}

    public static JsonArray parse(String output) {
        JsonArray prints = new JsonArray();
        output.lines().map(JsonParser::parseString).forEach(prints::add);
        return prints;
    }

    public static double[] data(JsonElement tensor) {
        return tensor.getAsJsonObject().getAsJsonArray("data").asList().stream()
                .mapToDouble(value -> Double.parseDouble(
                        value.getAsString().replace("nan", "NaN").replace("inf", "Infinity")))
                .toArray();
    }

    /** The first one, if any. Numbers agree to 1e-9 of their tensor's largest. */
    public static Optional<String> difference(JsonArray actual, JsonArray expected) {
        if (actual.size() != expected.size()) {
            return Optional.of(actual.size() + " prints instead of " + expected.size());
        }
        for (int line = 0; line < expected.size(); line++) {
            JsonArray got = actual.get(line).getAsJsonArray();
            JsonArray wanted = expected.get(line).getAsJsonArray();
            String where = "print " + (line + 1);
            if (got.size() != wanted.size()) {
                return Optional.of(where + ": " + got.size() + " items instead of " + wanted.size());
            }
            for (int item = 0; item < wanted.size(); item++) {
                Optional<String> difference = ofItems(got.get(item), wanted.get(item));
                if (difference.isPresent()) {
                    return Optional.of(where + ", item " + (item + 1) + ": " + difference.get());
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> ofItems(JsonElement got, JsonElement wanted) {
        if (!(got instanceof JsonObject actual && wanted instanceof JsonObject expected)) {
            return got.equals(wanted) ? Optional.empty() : Optional.of(got + " instead of " + wanted);
        }
        if (!actual.get("shape").equals(expected.get("shape"))) {
            return Optional.of("shape " + actual.get("shape") + " instead of " + expected.get("shape"));
        }
        return difference(data(actual), data(expected));
    }

    static Optional<String> difference(double[] actual, double[] expected) {
        if (actual.length != expected.length) {
            return Optional.of(actual.length + " elements instead of " + expected.length);
        }
        double largest = Arrays.stream(expected)
                .filter(Double::isFinite)
                .map(Math::abs)
                .max()
                .orElse(0);
        double tolerance = 1e-9 * largest + 1e-12;
        for (int i = 0; i < expected.length; i++) {
            if (Double.compare(actual[i], expected[i]) != 0 && !(Math.abs(actual[i] - expected[i]) <= tolerance)) {
                return Optional.of("element " + i + " is " + actual[i] + " instead of " + expected[i]);
            }
        }
        return Optional.empty();
    }
}
