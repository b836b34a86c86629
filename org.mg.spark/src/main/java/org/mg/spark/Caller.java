package org.mg.spark;

import static java.util.Objects.requireNonNullElseGet;

import java.io.Serializable;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.mg.runtime.api.Bundle;
import org.mg.runtime.api.Def;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Value;

/**
 * Calls the def on an executor.
 *
 * @param parameters in order
 * @param values the arguments that are the same in every call
 */
record Caller(Broadcast<Bundle> code, List<String> parameters, Broadcast<Map<String, Packed>> values)
        implements Serializable {
    /** Code stays loaded while its broadcast's value is reachable, which Spark ends once the driver has let go of that. */
    private static final Map<Bundle, Def> LOADED = new WeakHashMap<>();

    private static final Cleaner CLEANER = Cleaner.create();

    /** The tensors are for the other parameters, in order. */
    List<Packed> call(List<Packed> batch) {
        Iterator<Packed> tensors = batch.iterator();
        Map<String, Packed> fixed = values.value();
        Bundle bundle = code.value();
        try {
            return Packed.of(loaded(bundle)
                    .apply(parameters.stream()
                            .map(name -> requireNonNullElseGet(fixed.get(name), tensors::next)
                                    .value())
                            .toArray(Value[]::new)));
        } finally {
            Reference.reachabilityFence(bundle);
        }
    }

    private static synchronized Def loaded(Bundle bundle) {
        return LOADED.computeIfAbsent(bundle, _ -> {
            Library library = bundle.load(TaskContext.get().cpus());
            CLEANER.register(bundle, library::close);
            return library.defs().getFirst();
        });
    }
}
