package org.mg.codegen.backend.cpu;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Payload;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.util.Each;

/** Writes the vectorised loops for one tile of a loop nest. The order of a sum depends only on the tile's bounds. */
record NestEmitter(Frame frame, Nest nest, VectorPlan plan, List<Range> box) {
    /** Enough independent sums to hide the latency of an addition. */
    private static final int ACCUMULATORS = 4;

    /** A costlier payload hides that latency by itself. */
    private static final int MAX_UNROLLED_COST = 16;

    /** This many rows stream from memory side by side, which is faster than one after another. */
    private static final int ROWS_AT_ONCE = 4;

    private static final int MANY_POINTS = 1 << 16;
    private static final int MIN_PAIRED_COST = 12;
    private static final int MAX_PAIRED_COST = 32;

    /** The most columns whose long sums are made side by side. */
    private static final long SUMMED_COLUMNS = 1024;

    /** @param point has the counters of the loops before {@code first} */
    void emit(List<Val> point, int first) {
        List<Integer> outer = IntStream.range(first, nest.parallel())
                .filter(loop -> loop != plan.loop())
                .boxed()
                .toList();
        boolean inRegisters =
                plan.loop() >= nest.parallel() && nest.output().lookup().isEmpty();
        if (!inRegisters) {
            loops(outer, point, this::throughMemory);
        } else if (!outer.isEmpty() && isLarge() && vectorAccumulators(ACCUMULATORS) > 1) {
            inGroups(outer, point, rows -> storeTotals(rows, ACCUMULATORS / 2));
        } else {
            loops(outer, point, at -> storeTotals(List.of(at), ACCUMULATORS));
        }
    }

    /** Whether the nest may have enough points to repay more code. */
    private boolean isLarge() {
        return nest.extents().stream().mapToDouble(Size::most).reduce(1, (a, b) -> a * b) >= MANY_POINTS;
    }

    private void storeTotals(List<List<Val>> points, int accumulators) {
        List<Val> totals = totals(points, Each.map(points, at -> frame.start(nest, at)), accumulators);
        for (int i = 0; i < points.size(); i++) {
            frame.code().store(totals.get(i), frame.pointer(nest.output(), points.get(i)));
        }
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
        if (SumBlock.isNeeded(frame.code(), nest, plan, 1)) {
            sumColumnsInBlocks(point);
        } else {
            foldIntoMemory(point);
        }
    }

    /** The output holds the sums of the current block, and the stack those of the blocks before. */
    private void sumColumnsInBlocks(List<Val> point) {
        Code code = frame.code();
        Val earlier = code.stackElements(SUMMED_COLUMNS);
        Range all = box.get(plan.loop());
        code.loop(all.from(), all.to(), Val.of(SUMMED_COLUMNS), first -> {
            Range columns = new Range(first, code.min(code.add(first, Val.of(SUMMED_COLUMNS)), all.to()));
            SumBlock.forEach(code, nest, Each.with(box, plan.loop(), columns), 1, block -> {
                within(block).foldIntoMemory(point);
                block.unlessAlone(() -> columns.cover(code, plan.lanes(), Tuning.NONE, (column, lanes) -> {
                    Val output = frame.pointer(nest.output(), Each.with(point, plan.loop(), column));
                    lanes.store(block.join(lanes.load(output), code.element(earlier, code.sub(column, first))), output);
                }));
            });
        });
    }

    private NestEmitter within(SumBlock block) {
        return new NestEmitter(frame, nest, plan, block.box());
    }

    private void foldIntoMemory(List<Val> point) {
        List<Integer> reductions = outerReductions();
        if (reductions.isEmpty() || nest.output().lookup().isPresent() || nest.cost() > MAX_UNROLLED_COST) {
            loops(reductions, point, at -> write(nest, List.of(at)));
            return;
        }
        inGroups(reductions, point, rows -> write(nest, rows));
    }

    /** Like {@link #loops}, with several neighbours along the last loop at a time. */
    private void inGroups(List<Integer> loops, List<Val> point, Consumer<List<List<Val>>> body) {
        int last = loops.getLast();
        loops(
                loops.subList(0, loops.size() - 1),
                point,
                at -> box.get(last)
                        .unrolled(
                                frame.code(),
                                1,
                                ROWS_AT_ONCE,
                                rows -> body.accept(Each.map(rows, row -> Each.with(at, last, row)))));
    }

    /** Folds in the strips at these points, one after another, with one load and one store of the output. */
    private void write(Nest written, List<List<Val>> points) {
        Code code = frame.code();
        List<Strip> strips = Each.map(points, point -> new Strip(frame, written, plan.loop(), point));
        BiConsumer<Val, Lanes> step = (counter, lanes) -> {
            Val output = strips.getFirst().output(counter);
            Supplier<Val> sum = () -> lanes.load(output);
            for (Strip strip : strips) {
                sum = Suppliers.ofInstance(strip.value(counter, lanes, sum));
            }
            lanes.store(sum.get(), output);
        };
        Range range = box.get(plan.loop());
        if (pairsVectors(written)) {
            int pair = 2 * plan.lanes();
            Range rest = range.steps(code, pair, plan.tuning(), counter -> step.accept(counter, Lanes.all(code, pair)));
            rest.cover(code, plan.lanes(), Tuning.NONE, step);
        } else {
            range.cover(code, plan.lanes(), plan.tuning(), step);
        }
    }

    /** A function such as exp is one long chain of instructions. Two chains side by side keep the processor busier. */
    private boolean pairsVectors(Nest written) {
        return !written.reduces()
                && written.cost() >= MIN_PAIRED_COST
                && written.cost() <= MAX_PAIRED_COST
                && plan.lanes() > 1
                && isLarge();
    }

    /** A total does not depend on which others are made beside it. */
    private List<Val> totals(List<List<Val>> points, List<Val> starts, int accumulators) {
        int vectors = vectorAccumulators(accumulators);
        int sharers = Math.max(1, vectors * plan.lanes());
        if (!SumBlock.isNeeded(frame.code(), nest, plan, sharers)) {
            return totalsInRegisters(points, starts, vectors);
        }
        Code code = frame.code();
        List<Code.Cell> sums = Each.map(starts, code::cell);
        Val earlier = code.stackElements(sums.size());
        SumBlock.forEach(code, nest, box, sharers, block -> {
            List<Val> ofBlock = within(block).totalsInRegisters(points, Each.map(sums, Code.Cell::get), vectors);
            for (int i = 0; i < sums.size(); i++) {
                sums.get(i).set(ofBlock.get(i));
            }
            block.unlessAlone(() -> {
                for (int i = 0; i < sums.size(); i++) {
                    sums.get(i).set(block.join(ofBlock.get(i), code.element(earlier, i)));
                }
            });
        });
        return Each.map(sums, Code.Cell::get);
    }

    private List<Val> totalsInRegisters(List<List<Val>> points, List<Val> starts, int vectors) {
        Code code = frame.code();
        int lanes = plan.lanes();
        List<Total> totals = Each.map(starts, start -> new Total(code, reduction(), start, vectors, lanes));
        List<Integer> summed = outerReductions();
        loops(summed, points.getFirst(), at -> {
            List<Strip> strips = Each.map(
                    points,
                    point -> new Strip(
                            frame,
                            nest,
                            plan.loop(),
                            Each.concat(point.subList(0, nest.parallel()), at.subList(nest.parallel(), at.size()))));
            Range rest = box.get(plan.loop());
            if (vectors > 1) {
                rest = rest.steps(code, vectors * lanes, plan.tuning(), counter -> {
                    for (int i = 0; i < vectors; i++) {
                        fold(totals, strips, i, code.add(counter, Val.of((long) i * lanes)), Lanes.all(code, lanes));
                    }
                });
            }
            rest.cover(
                    code,
                    vectors == 0 ? 1 : lanes,
                    vectors > 1 ? Tuning.NONE : plan.tuning(),
                    (counter, width) -> fold(totals, strips, 0, counter, width));
        });
        return Each.map(totals, Total::get);
    }

    private static void fold(List<Total> totals, List<Strip> strips, int accumulator, Val counter, Lanes lanes) {
        for (int row = 0; row < totals.size(); row++) {
            Strip strip = strips.get(row);
            totals.get(row).fold(accumulator, lanes, before -> strip.value(counter, lanes, () -> before));
        }
    }

    private int vectorAccumulators(int most) {
        long length = nest.extents().get(plan.loop()).most();
        if (plan.lanes() == 1
                || (length < plan.lanes() && !Lanes.takesPart(frame.code(), plan.lanes(), Val.of(length)))) {
            return 0;
        }
        return length >= 2L * most * plan.lanes() && nest.cost() <= MAX_UNROLLED_COST ? most : 1;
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
