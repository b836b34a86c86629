package org.mg.codegen.backend.cpu;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * An elementwise nest with a transposed input, in squares of as many rows as a vector has lanes. That input is loaded in
 * whole vectors and transposed in registers, which is several times quicker than gathering it element by element.
 */
record Squares(Frame frame, Nest nest, VectorPlan plan) {
    /** The payload is written out once for each row of a square. */
    private static final int MAX_COST = 8;

    private static final long MIN_SIDE = 32;

    static boolean suit(Nest nest, VectorPlan plan) {
        return plan.across().isPresent()
                && plan.lanes() > 1
                && nest.filling().isEmpty()
                && nest.output().lookup().isEmpty()
                && nest.cost() <= MAX_COST
                && IntStream.of(plan.loop(), plan.across().getAsInt())
                        .mapToObj(nest.extents()::get)
                        .mapToLong(Size::most)
                        .allMatch(side -> side >= MIN_SIDE);
    }

    /** @param edges gets the two boxes that the squares leave over */
    void emit(List<Range> box, Consumer<List<Range>> edges) {
        Code code = frame.code();
        int across = plan.across().orElseThrow();
        Range rows = box.get(across).wholeSteps(code, plan.lanes());
        Range columns = box.get(plan.loop()).wholeSteps(code, plan.lanes());
        List<Integer> others = IntStream.range(0, nest.depth())
                .filter(loop -> loop != across && loop != plan.loop())
                .boxed()
                .toList();
        Range.loops(
                code,
                box,
                others,
                Schedule.origin(nest),
                at -> code.loop(
                        rows.from(),
                        rows.to(),
                        Val.of(plan.lanes()),
                        row -> band(Each.with(at, across, row), columns)));
        // One loop for both edges, so that their code is there once.
        code.loop(Val.of(2), edge -> {
            Val isRight = code.eq(edge, Val.of(0));
            Range allRows = box.get(across);
            Range allColumns = box.get(plan.loop());
            Range edgeRows = new Range(
                    code.select(isRight, rows.from(), rows.to()), code.select(isRight, rows.to(), allRows.to()));
            Range edgeColumns = new Range(code.select(isRight, columns.to(), columns.from()), allColumns.to());
            edges.accept(Each.with(Each.with(box, across, edgeRows), plan.loop(), edgeColumns));
        });
    }

    /** The squares whose first row is that of the point. */
    private void band(List<Val> point, Range columns) {
        Code code = frame.code();
        Lanes lanes = Lanes.all(code, plan.lanes());
        int across = plan.across().orElseThrow();
        List<Strip> strips = Each.map(neighbours(point, across), row -> new Strip(frame, nest, plan.loop(), row));
        List<Address> transposed = nest.loads().stream()
                .filter(load -> load.isContiguousAlong(across) && VectorPlan.isStrided(load, plan.loop()))
                .toList();
        code.loop(columns.from(), columns.to(), Val.of(plan.lanes()), column -> {
            List<List<Val>> tops = neighbours(Each.with(point, plan.loop(), column), plan.loop());
            Map<Address, List<Val>> squares = Maps.toMap(
                    transposed, load -> code.transposed(Each.map(tops, top -> lanes.load(frame.pointer(load, top)))));
            IntStream.range(0, plan.lanes()).forEach(row -> {
                Val output = strips.get(row).output(column);
                Map<Address, Val> loaded = Maps.transformValues(squares, square -> square.get(row));
                lanes.store(strips.get(row).value(column, lanes, loaded, () -> lanes.load(output)), output);
            });
        });
    }

    private List<List<Val>> neighbours(List<Val> point, int loop) {
        return IntStream.range(0, plan.lanes())
                .mapToObj(i -> Each.with(point, loop, frame.code().add(point.get(loop), Val.of(i))))
                .toList();
    }
}
