package org.mg.tests.programs;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.mg.tests.gpucheck.Prints;

/** What a run printed, as JSON, and the message of the check that ended it, if any. */
record RunOutput(String printed, String failure) {
    /**
     * A tensor, or a text with numbers in it.
     *
     * @param frame all but the numbers: a shape, or the words
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Item(String frame, double[] data) {}

    private static final Pattern NUMBER =
            Pattern.compile(" *[-+]?(\\d+(\\.\\d+)?(e[-+]?\\d+)?|\\binf\\b|\\bnan\\b)%? *");

    /** The failure is the last, without the rows that it names. */
    List<Item> items() {
        List<Item> items = new ArrayList<>();
        for (JsonElement print : Prints.parse(printed)) {
            print.getAsJsonArray().forEach(item -> add("", item, items));
        }
        items.add(text(BatchedFailures.withRowsOf("", failure)));
        return items;
    }

    private static void add(String path, JsonElement item, List<Item> items) {
        if (!(item instanceof JsonObject object)) {
            items.add(text(item.getAsString()));
        } else if (object.has("picture")) {
            items.add(text(object.get("picture").getAsString()));
        } else if (object.has("fields")) {
            object.getAsJsonObject("fields").asMap().forEach((name, field) -> add(path + "." + name, field, items));
        } else {
            items.add(new Item(path + object.get("shape"), Prints.data(item)));
        }
    }

    private static Item text(String text) {
        double[] numbers = NUMBER.matcher(text)
                .results()
                .map(number ->
                        number.group().replace("%", "").replace("nan", "NaN").replace("inf", "Infinity"))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Item(NUMBER.matcher(text).replaceAll("#"), numbers);
    }
}
