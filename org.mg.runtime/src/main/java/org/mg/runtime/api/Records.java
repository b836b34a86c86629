package org.mg.runtime.api;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.Form;
import org.mg.dsl.util.Each;

/** Takes a def's arguments apart into the tensors that its code takes, and puts its results together. */
record Records(String def, Arrangement arrangement) {
    List<Tensor> tensors(List<? extends Value> arguments) {
        int count = arrangement.parameters().size();
        if (arguments.size() != count) {
            throw new IllegalArgumentException(
                    def + " takes " + count + (count == 1 ? " argument" : " arguments") + ", not " + arguments.size());
        }
        List<Tensor> tensors = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Arrangement.Named parameter = arrangement.parameters().get(i);
            collect(parameter.form(), arguments.get(i), parameter::name, tensors);
        }
        return tensors;
    }

    /** The path is worked out only for a message. */
    private void collect(Form form, @Nullable Value value, Supplier<String> path, List<Tensor> tensors) {
        switch (value) {
            case null -> throw misfit(path, "is missing");
            case Tensor tensor when form instanceof Form.Tensor -> tensors.add(tensor);
            case Fields given
            when form instanceof Form.Fields(var fields) -> {
                fields.forEach((name, field) -> collect(field, given.asMap().get(name), field(path, name), tensors));
                for (String name : given.asMap().keySet()) {
                    if (!fields.containsKey(name)) {
                        throw misfit(field(path, name), "is not a field of the parameter's type");
                    }
                }
            }
            case Tensor _ -> throw misfit(path, "is a tensor, where a record is needed");
            case Fields _ -> throw misfit(path, "is a record, where a tensor is needed");
        }
    }

    private static Supplier<String> field(Supplier<String> record, String name) {
        return () -> org.mg.dsl.program.Value.Fields.path(record.get(), name);
    }

    private IllegalArgumentException misfit(Supplier<String> path, String complaint) {
        return new IllegalArgumentException(def + ": argument '" + path.get() + "' " + complaint);
    }

    List<Value> results(List<Tensor> tensors) {
        Iterator<Tensor> next = tensors.iterator();
        return Each.map(arrangement.results(), form -> assemble(form, next));
    }

    private static Value assemble(Form form, Iterator<Tensor> tensors) {
        return switch (form) {
            case Form.Tensor _ -> tensors.next();
            case Form.Fields(var fields) -> {
                Map<String, Value> values = new LinkedHashMap<>();
                fields.forEach((name, field) -> values.put(name, assemble(field, tensors)));
                yield Fields.of(values);
            }
        };
    }
}
