package org.mg.simulator.isa;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.mg.simulator.isa.LaneLoop.Scalar;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.ptx.PtxType;

/** An instruction whose result in each lane is a function of that lane's operands. */
final class LaneOperation implements Semantics {
    static final LaneOperation COPY = new LaneOperation((a, _, _) -> a, PtxType.B64);

    private final Supplier<LaneLoop> loop;
    private final List<PtxType> sourceTypes;

    LaneOperation(Scalar scalar, PtxType... sourceTypes) {
        this.loop = Suppliers.memoize(() -> LaneLoop.of(scalar));
        this.sourceTypes = List.of(sourceTypes);
    }

    @Override
    public Action decode(Operands operands) {
        operands.requireCount(1 + sourceTypes.size());
        return of(operands.register(0), sources(operands));
    }

    /** The operands after the destination. */
    Source[] sources(Operands operands) {
        Source[] sources = new Source[sourceTypes.size()];
        for (int index = 0; index < sources.length; index++) {
            sources[index] = operands.source(index + 1, sourceTypes.get(index));
        }
        return sources;
    }

    Action of(Register result, Source... sources) {
        LaneLoop lanewise = loop.get();
        Source unused = result;
        Source a = sources[0];
        Source b = sources.length > 1 ? sources[1] : unused;
        Source c = sources.length > 2 ? sources[2] : unused;
        return (warp, lanes) ->
                lanewise.apply(result.values(warp), a.values(warp), b.values(warp), c.values(warp), lanes);
    }
}
