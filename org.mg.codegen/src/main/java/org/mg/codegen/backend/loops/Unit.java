package org.mg.codegen.backend.loops;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The routines and data of one library or PTX module, as they are being generated. */
public final class Unit {
    /** How the names begin of those functions of the runtime that are built for each kind of CPU, and linked only if used. */
    public static final String NUMERICS = "mgrt_numerics_";

    private final Map<String, Routine> routines = new LinkedHashMap<>();
    private final Map<Data, String> data = new LinkedHashMap<>();
    private final Map<String, Integer> timesAsked = new HashMap<>();
    private final Map<String, Attribution> attributions = new HashMap<>();

    /** A name made of {@code wish}, which may be any text, that is an identifier and that nothing else has. */
    public String uniqueName(String wish) {
        String stem = identifier(wish);
        return stem + "_" + (timesAsked.merge(stem, 1, Integer::sum) - 1);
    }

    /** Spells what C, LLVM and PTX do not allow in a name. */
    public static String identifier(String text) {
        StringBuilder name = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (c < 128) {
                name.append(Character.isLetterOrDigit(c) ? (char) c : '_');
            } else {
                name.append("u%04x".formatted(c));
            }
        });
        return name.toString();
    }

    public void add(Routine routine) {
        checkState(routines.put(routine.name(), routine) == null, "two routines are called %s", routine.name());
    }

    /** Adds the routine unless one of that name is there, and returns the name. */
    public String addOnce(String name, Supplier<Routine> routine) {
        if (!routines.containsKey(name)) {
            add(routine.get());
        }
        return name;
    }

    /** Says what the routine of this name stands for, and with it those called {@code name.part}. */
    public void attribute(String name, Attribution attribution) {
        attributions.put(name, attribution);
    }

    /** None for a helper that any code may call. */
    public Optional<Attribution> attribution(String routine) {
        return Optional.ofNullable(
                attributions.get(Splitter.on('.').splitToList(routine).getFirst()));
    }

    /** The address of the data. Equal data is stored once. */
    public Val address(Data content) {
        String kind = content instanceof Data.Text ? "text." : "data.";
        return new Val.Global(data.computeIfAbsent(content, _ -> kind + data.size()));
    }

    public Val text(String text) {
        return address(new Data.Text(text));
    }

    public Map<String, Routine> routines() {
        return Collections.unmodifiableMap(routines);
    }

    public Map<String, Data> data() {
        Map<String, Data> byName = new LinkedHashMap<>();
        data.forEach((content, name) -> byName.put(name, content));
        return byName;
    }
}
