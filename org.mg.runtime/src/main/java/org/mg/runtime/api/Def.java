package org.mg.runtime.api;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.mg.dsl.program.Signature;
import org.mg.dsl.util.Each;
import org.mg.runtime.DefRunner;

/**
 * A compiled def. Its arguments are never written, and on the CPU they are read in place.
 *
 * <p>While the CPU reads an argument that is backed by an array, the JVM cannot collect garbage, and other threads
 * may have to wait. Give native memory to calls that take long.
 */
public final class Def {
    private final DefRunner runner;
    private final MemorySegment function;
    private final String name;
    private final String signature;
    private final List<String> parameters;
    private final int results;

    Def(DefRunner runner, int index, Signature definition) {
        this.runner = runner;
        this.function = runner.find(index);
        this.name = definition.name();
        this.signature = definition.toString();
        this.parameters = List.copyOf(Each.map(definition.parameters(), Signature.Parameter::name));
        this.results = definition.results().size();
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
     * @throws IllegalArgumentException if the number of arguments is wrong
     * @throws IllegalStateException if the library is closed, or an argument's arena
     */
    public List<Tensor> call(Tensor... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return call(arena, arguments).stream()
                    .map(result -> Tensor.of(result.toArray(), result.shape()))
                    .toList();
        }
    }

    /** The same without the copies: the results stay in native memory, which is freed when the arena is closed. */
    public List<Tensor> call(Arena arena, Tensor... arguments) {
        requireNonNull(arena, "arena");
        checkArgument(
                arguments.length == parameters.size(),
                "%s takes %s %s, not %s",
                name,
                parameters.size(),
                parameters.size() == 1 ? "argument" : "arguments",
                arguments.length);
        return Failures.translated(
                        () -> runner.call(function, Each.map(List.of(arguments), Tensor::buffer), results, arena))
                .stream()
                .map(Tensor::new)
                .toList();
    }

    /** Such as {@code f(a: tensor[n x 3]) -> tensor[n]}. */
    @Override
    public String toString() {
        return signature;
    }
}
