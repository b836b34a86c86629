package org.mg.runtime.api;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.Signature;
import org.mg.dsl.util.Each;
import org.mg.runtime.DefRunner;

/**
 * A compiled def. Its arguments are never written, and on the CPU they are read in place. One of another
 * {@link Precision} than the program's is first converted, in a copy. Results have the program's precision.
 *
 * <p>While the CPU reads an argument that is backed by an array, the JVM cannot collect garbage, and other threads
 * may have to wait. Give native memory to calls that take long.
 */
public final class Def {
    /** All that calling a def needs besides its code. */
    record Head(String name, String signature, Arrangement arrangement, int outputs) implements Serializable {
        static Head of(Signature def) {
            return new Head(
                    def.name(), def.toString(), def.arrangement(), def.outputs().size());
        }
    }

    private final DefRunner runner;
    private final MemorySegment function;
    private final String name;
    private final String signature;
    private final List<String> parameters;
    private final int outputs;
    private final Records records;

    Def(DefRunner runner, int index, Head definition) {
        this.runner = runner;
        this.function = runner.find(index);
        this.name = definition.name();
        this.signature = definition.signature();
        this.parameters = List.copyOf(Each.map(definition.arrangement().parameters(), Arrangement.Named::name));
        this.outputs = definition.outputs();
        this.records = new Records(name, definition.arrangement());
    }

    public String name() {
        return name;
    }

    /** The parameters' names. */
    public List<String> parameters() {
        return parameters;
    }

    /**
     * Gives the results, each copied into an array of its own.
     *
     * @throws RunException if an argument has the wrong shape, or a run-time check fails
     * @throws IllegalArgumentException if the number of arguments is wrong, or the def has records and so needs {@link #apply}
     * @throws IllegalStateException if the library is closed, or an argument's arena
     */
    public List<Tensor> call(Tensor... arguments) {
        return copied(withoutRecords(arguments));
    }

    /** The same without the copies: the results stay in native memory, which is freed when the arena is closed. */
    public List<Tensor> call(Arena arena, Tensor... arguments) {
        return run(arena, withoutRecords(arguments));
    }

    /**
     * {@link #call(Tensor...)} for any def: its arguments and results may be records.
     *
     * @throws IllegalArgumentException if the number of arguments is wrong, or a record lacks a field or has one too many
     */
    public List<Value> apply(Value... arguments) {
        return records.results(copied(records.tensors(Arrays.asList(arguments))));
    }

    /** The same without the copies: the results stay in native memory, which is freed when the arena is closed. */
    public List<Value> apply(Arena arena, Value... arguments) {
        return records.results(run(arena, records.tensors(Arrays.asList(arguments))));
    }

    private List<Tensor> withoutRecords(Tensor[] arguments) {
        checkArgument(
                !records.arrangement().hasRecords(), "%s takes or returns a record, so it needs apply, not call", name);
        return records.tensors(List.of(arguments));
    }

    private List<Tensor> copied(List<Tensor> arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return Each.map(run(arena, arguments), Tensor::copy);
        }
    }

    private List<Tensor> run(Arena arena, List<Tensor> arguments) {
        requireNonNull(arena, "arena");
        return Each.map(
                Failures.translated(() -> runner.call(function, Each.map(arguments, Tensor::buffer), outputs, arena)),
                Tensor::new);
    }

    /** Such as {@code f(a: tensor[n x 3]) -> tensor[n]}. */
    @Override
    public String toString() {
        return signature;
    }
}
