package org.mg.tests.programs;

import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.List;
import org.mg.tests.gpucheck.Prints;

/** What a run printed, as JSON, and the message of the check that ended it, if any. */
record RunOutput(String printed, String failure) {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Tensor(String shape, double[] data) {}

    List<Tensor> tensors() {
        List<Tensor> tensors = new ArrayList<>();
        for (JsonElement print : Prints.parse(printed)) {
            for (JsonElement item : print.getAsJsonArray()) {
                tensors.add(new Tensor(item.getAsJsonObject().get("shape").toString(), Prints.data(item)));
            }
        }
        return tensors;
    }
}
