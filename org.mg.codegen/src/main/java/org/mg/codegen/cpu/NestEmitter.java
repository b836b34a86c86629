package org.mg.codegen.cpu;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.kernel.Size;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Type;
import org.mg.codegen.loops.Val;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.util.Each;

/** Vectorised loops for a box of a nest's points. The order of a sum depends on the box alone. */
record NestEmitter(Frame frame, Nest nest, VectorPlan plan, List<Range> box) {
    /** Enough independent sums to hide the latency of an addition. */
    private static final int ACCUMULATORS = 4;

    /** A costlier payload hides that latency by itself. */
    private static final int MAX_UNROLLED_COST = 16;

    /** When columns are summed, this many rows stream from memory side by side. */
    private static final int ROWS_AT_ONCE = 4;

    /** @param point has the counters of the loops before {@code first} */
    void emit(List<Val> point, int first) {
        List<Integer> outer = IntStream.range(first, nest.parallel())
                .filter(loop -> loop != plan.loop())
                .boxed()
                .toList();
        boolean inRegisters =
                plan.loop() >= nest.parallel() && nest.output().lookup().isEmpty();
        loops(outer, point, at -> {
            if (inRegisters) {
                frame.code().store(total(at, frame.start(nest, at)), frame.pointer(nest.output(), at));
            } else {
                throughMemory(at);
            }
        });
    }

    /** Each step reads and writes the output: all that an elementwise op does, and how columns are summed. */
    private void throughMemory(List<Val> point) {
        nest.filling().ifPresent(value -> {
            Nest fill = new Nest(
                    nest.extents(),
                    nest.parallel(),
                    Payload.of(new Nest.Literal(value)),
                    nest.output(),
                    OptionalDouble.empty());
            write(fill, List.of(point));
        });
        List<Integer> reductions = outerReductions();
        if (reductions.isEmpty() || nest.output().lookup().isPresent() || nest.cost() > MAX_UNROLLED_COST) {
            loops(reductions, point, at -> write(nest, List.of(at)));
            return;
        }
        int last = reductions.getLast();
        loops(
                reductions.subList(0, reductions.size() - 1),
                point,
                at -> box.get(last)
                        .unrolled(
                                frame.code(),
                                1,
                                ROWS_AT_ONCE,
                                rows -> write(nest, Each.map(rows, row -> Frame.with(at, last, row)))));
    }

    /** Folds in the strips at these points, one after another, with one load and one store of the output. */
    private void write(Nest written, List<List<Val>> points) {
        Code code = frame.code();
        List<Strip> strips = Each.map(points, point -> new Strip(frame, written, plan.loop(), point));
        strips.getFirst().cover(box.get(plan.loop()), plan.lanes(), plan.tuning(), (counter, lanes) -> {
            Val output = strips.getFirst().output(counter);
            Supplier<Val> sum = () -> code.load(Type.F64.times(lanes), output);
            for (Strip strip : strips) {
                sum = Suppliers.ofInstance(strip.value(counter, lanes, sum));
            }
            code.store(sum.get(), output);
        });
    }

    /** The reduction at one point of the parallel loops, kept in registers. */
    Val total(List<Val> point, Val start) {
        Code code = frame.code();
        int lanes = plan.lanes();
        Code.Cell scalar = code.cell(start);
        List<Code.Cell> vectors = Stream.generate(
                        () -> code.cell(code.splat(Val.real(reduction().ofNothing()), lanes)))
                .limit(vectorAccumulators())
                .toList();
        loops(outerReductions(), point, at -> {
            Strip strip = new Strip(frame, nest, plan.loop(), at);
            Range rest = box.get(plan.loop());
            if (vectors.size() > 1) {
                rest = strip.steps(rest, vectors.size() * lanes, plan.tuning(), counter -> {
                    for (int i = 0; i < vectors.size(); i++) {
                        vectors.get(i)
                                .set(strip.value(
                                        code.add(counter, Val.of((long) i * lanes)), lanes, vectors.get(i)::get));
                    }
                });
            }
            strip.cover(
                    rest,
                    vectors.isEmpty() ? 1 : lanes,
                    vectors.size() > 1 ? Tuning.NONE : plan.tuning(),
                    (counter, width) -> {
                        Code.Cell cell = width == 1 ? scalar : vectors.getFirst();
                        cell.set(strip.value(counter, width, cell::get));
                    });
        });
        return vectors.stream()
                .map(Code.Cell::get)
                .reduce(this::combine)
                .map(vector -> combine(scalar.get(), acrossLanes(vector)))
                .orElseGet(scalar::get);
    }

    private int vectorAccumulators() {
        long length = nest.extents().get(plan.loop()) instanceof Size.Static(long value) ? value : Long.MAX_VALUE;
        if (plan.lanes() == 1 || length < plan.lanes()) {
            return 0;
        }
        return length >= 2L * ACCUMULATORS * plan.lanes() && nest.cost() <= MAX_UNROLLED_COST ? ACCUMULATORS : 1;
    }

    private Val acrossLanes(Val vector) {
        Val folded = vector;
        for (int half = vector.lanes() / 2; half > 0; half /= 2) {
            int distance = half;
            folded = combine(folded, frame.code().shuffle(folded, folded, lane -> lane ^ distance));
        }
        return frame.code().lane(folded, 0);
    }

    private Val combine(Val a, Val b) {
        return frame.apply(reduction().combiner(), List.of(a, b));
    }

    private Reduction reduction() {
        return nest.payload().reduction().orElseThrow();
    }

    private List<Integer> outerReductions() {
        return IntStream.range(nest.parallel(), nest.depth())
                .filter(loop -> loop != plan.loop())
                .boxed()
                .toList();
    }

    private void loops(List<Integer> loops, List<Val> point, Consumer<List<Val>> body) {
        Range.loops(frame.code(), box, loops, point, body);
    }
}
