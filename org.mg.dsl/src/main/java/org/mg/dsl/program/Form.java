package org.mg.dsl.program;

import com.google.common.collect.Maps;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.syntax.Stmt;

/** How the tensors of a value make it up. They are counted depth first, with fields in their order. */
public sealed interface Form extends Serializable {
    record Tensor(int rank) implements Form {}

    /** Equal to another whatever the order of their fields, as records are. */
    record Fields(SequencedMap<String, Form> fields) implements Form {
        public Fields {
            fields = Collections.unmodifiableSequencedMap(new LinkedHashMap<>(fields));
        }

        /** Whether the tensors of both also come in the same order. */
        public boolean isOrderedLike(Fields other) {
            return equals(other) && paths("").equals(other.paths(""));
        }
    }

    /** Of a tensor or a record. */
    static Form of(Value value) {
        return value instanceof Value.Fields(var fields)
                ? new Fields(new LinkedHashMap<>(Maps.transformValues(fields, Form::of)))
                : new Tensor(value.tensors().getFirst().shape().rank());
    }

    /** Of a type with no named type left in it. */
    static Form of(Stmt.Type type) {
        if (type instanceof Stmt.RecordType record) {
            SequencedMap<String, Form> fields = new LinkedHashMap<>();
            record.fields().forEach(field -> fields.put(field.name().text(), of(field.type())));
            return new Fields(fields);
        }
        return new Tensor(type.dimensions().size());
    }

    /** For each tensor, how it is read from a value of this name: {@code p.layer.w}. */
    default List<String> paths(String name) {
        return switch (this) {
            case Tensor _ -> List.of(name);
            case Fields(var fields) ->
                fields.entrySet().stream()
                        .flatMap(field -> field.getValue().paths(Value.Fields.path(name, field.getKey())).stream())
                        .toList();
        };
    }

    /** As a type is written. Each tensor takes the next of the types. */
    default String asType(Iterator<Shape> types) {
        return switch (this) {
            case Tensor _ -> types.next().asType();
            case Fields(var fields) ->
                fields.entrySet().stream()
                        .map(field -> Value.Fields.spelled(field.getKey()) + ": "
                                + field.getValue().asType(types))
                        .collect(Collectors.joining(", ", "{", "}"));
        };
    }
}
