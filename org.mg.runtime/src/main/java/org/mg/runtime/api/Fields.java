package org.mg.runtime.api;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.SequencedMap;
import java.util.stream.Collectors;

/** A record: tensors and records by name. It never changes. A def finds its fields by their names, whatever their order. */
public final class Fields implements Value {
    private final SequencedMap<String, Value> fields = new LinkedHashMap<>();

    private Fields(Map<String, ? extends Value> given) {
        given.forEach((name, value) -> fields.put(requireNonNull(name, "a field's name"), requireNonNull(value, name)));
    }

    /** With one field, to which {@link #with} adds more. */
    public static Fields of(String name, Value value) {
        return new Fields(Collections.singletonMap(name, value));
    }

    /** With the map's entries, in its order. */
    public static Fields of(Map<String, ? extends Value> fields) {
        return new Fields(fields);
    }

    /** A copy in which this field is set, or added at the end. */
    public Fields with(String name, Value value) {
        Map<String, Value> changed = new LinkedHashMap<>(fields);
        changed.put(name, value);
        return new Fields(changed);
    }

    /**
     * A field, or with more names a field of that: {@code get("layer", "w")} is {@code p.layer.w}.
     *
     * @throws NoSuchElementException if there is none
     */
    public Value get(String name, String... inner) {
        Value value = this;
        String path = "";
        for (String field : Lists.asList(name, inner)) {
            path = org.mg.dsl.program.Value.Fields.path(path, field);
            value = value instanceof Fields record ? record.fields.get(field) : null;
            if (value == null) {
                throw new NoSuchElementException(this + " has no field '" + path + "'");
            }
        }
        return value;
    }

    /** {@link #get} for a field that is a tensor. */
    public Tensor tensor(String name, String... inner) {
        return get(name, inner).asTensor();
    }

    /** A view that cannot be changed. */
    public SequencedMap<String, Value> asMap() {
        return Collections.unmodifiableSequencedMap(fields);
    }

    /** The type, such as <code>{w: tensor[2x3], b: tensor[3]}</code>. */
    @Override
    public String toString() {
        return fields.entrySet().stream()
                .map(field -> org.mg.dsl.program.Value.Fields.spelled(field.getKey()) + ": " + field.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
