package org.mg.codegen.backend.cpu;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Subscript;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** One run of a nest's innermost loop, for fixed values of the outer counters. */
final class Strip {
    private final Frame frame;
    private final Code code;
    private final Nest nest;
    private final int loop;
    private final List<Val> origin;
    private final Map<Nest.Input, Val> invariants = new HashMap<>();
    private final Map<Address, Val> starts = new HashMap<>();

    /** Emits, ahead of the loop, all that does not change in it. */
    Strip(Frame frame, Nest nest, int loop, List<Val> point) {
        this.frame = frame;
        this.code = frame.code();
        this.nest = nest;
        this.loop = loop;
        this.origin = Each.with(point, loop, Val.of(0));
        for (Nest.Input input : nest.payload().leaves()) {
            if (!varies(input)) {
                invariants.put(input, frame.scalar(input, origin));
            } else if (input instanceof Nest.Load(Address address)) {
                prepare(address);
            }
        }
        prepare(nest.output());
    }

    private void prepare(Address address) {
        if (address.isContiguousAlong(loop)) {
            starts.put(address, frame.pointer(address, origin));
        }
    }

    private boolean varies(Nest.Input input) {
        return switch (input) {
            case Nest.Load(Address address) -> address.variesWith(loop);
            case Nest.Position position -> position.index().strideAlong(loop) != 0;
            case Nest.Literal _, Nest.PassedNumber _ -> false;
        };
    }

    Val value(Val counter, Lanes lanes, Supplier<Val> accumulator) {
        return value(counter, lanes, Map.of(), accumulator);
    }

    /** @param loaded the inputs that are in registers already */
    Val value(Val counter, Lanes lanes, Map<Address, Val> loaded, Supplier<Val> accumulator) {
        Function<Nest.Input, Val> inputs =
                input -> input instanceof Nest.Load(Address address) && loaded.containsKey(address)
                        ? loaded.get(address)
                        : input(input, counter, lanes);
        return code.splat(frame.evaluate(nest.payload(), inputs, accumulator), lanes.count());
    }

    Val output(Val counter) {
        return pointer(nest.output(), counter);
    }

    private Val pointer(Address address, Val counter) {
        Val start = starts.get(address);
        return start != null ? code.element(start, counter) : frame.pointer(address, Each.with(origin, loop, counter));
    }

    private Val input(Nest.Input input, Val counter, Lanes lanes) {
        Val invariant = invariants.get(input);
        if (invariant != null) {
            return invariant;
        }
        UnaryOperator<Val> atLane = lane -> frame.scalar(input, Each.with(origin, loop, code.add(counter, lane)));
        return switch (input) {
            case Nest.Load(Address address)
            when address.isContiguousAlong(loop) -> lanes.load(pointer(address, counter));
            case Nest.Load(Address address)
            when address.lookup().isEmpty() ->
                lanes.load(() -> pointer(address, counter), address.strides().get(loop), atLane);
            case Nest.Position(Subscript index)
            when lanes.count() > 1 ->
                code.add(
                        atLane.apply(Val.of(0)),
                        code.vector(lanes.count(), lane -> Val.real((double) lane * (double) index.strideAlong(loop))));
            default -> lanes.gather(atLane);
        };
    }
}
