package org.mg.codegen.backend.gpu;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** One thread's totals of a product. */
final class ThreadTile {
    /** Code that costs more than this is not repeated for each row. */
    private static final int MAX_UNROLLED_COST = 8;

    interface Visitor {
        /** The row and the column count from the corner of the block's tile. */
        void visit(Val row, Val column, Val total);
    }

    /** A thread's rows or columns in the block's tile: so many, from the first on, in runs of adjacent ones that start a step apart. */
    record Spread(Val first, int run, int step, int count) {
        Val at(Code code, Val index) {
            Val start = code.add(first, code.mul(code.div(index, Val.of(run)), Val.of(step)));
            return code.add(start, code.rem(index, Val.of(run)));
        }
    }

    private final Threads threads;
    private final Code code;
    private final Spread rows;
    private final Spread columns;
    private final List<List<Code.Cell>> totals;

    ThreadTile(Threads threads, Spread rows, Spread columns) {
        this.threads = threads;
        this.code = threads.code();
        this.rows = rows;
        this.columns = columns;
        this.totals = Stream.generate(() -> Stream.generate(() -> code.cell(code.real(0)))
                        .limit(columns.count)
                        .toList())
                .limit(rows.count)
                .toList();
    }

    Spread rows() {
        return rows;
    }

    Spread columns() {
        return columns;
    }

    Code.Cell total(int row, int column) {
        return totals.get(row).get(column);
    }

    /** Gives each total that is NaN a new value, from its row and column in the block's tile. */
    void replaceNans(BinaryOperator<Val> replacement) {
        List<Code.Cell> all = totals.stream().flatMap(List::stream).toList();
        Val sum = all.stream().map(Code.Cell::get).reduce(code::add).orElseThrow();
        Val perRow = Val.of(columns.count);
        // A loop cannot index registers, so the totals rotate through the first.
        code.when(
                code.isNan(sum),
                () -> code.loop(threads.value(SizeFormula.of(all.size())), i -> {
                    Code.Cell first = all.getFirst();
                    code.when(
                            code.isNan(first.get()),
                            () -> first.set(replacement.apply(
                                    rows.at(code, code.div(i, perRow)), columns.at(code, code.rem(i, perRow)))));
                    List<Val> values = Each.map(all, Code.Cell::get);
                    IntStream.range(0, all.size()).forEach(k -> all.get(k).set(values.get((k + 1) % all.size())));
                }));
    }

    /** Hands each total to a visitor whose code has this cost. The totals are lost. */
    void each(int cost, Visitor visitor) {
        if (cost <= MAX_UNROLLED_COST) {
            for (int i = 0; i < totals.size(); i++) {
                visit(Val.of(i), totals.get(i), visitor);
            }
        } else {
            // A loop cannot index registers, so the rows move up through the first.
            code.loop(threads.value(SizeFormula.of(totals.size())), i -> {
                visit(i, totals.getFirst(), visitor);
                moveUp();
            });
        }
    }

    private void visit(Val row, List<Code.Cell> line, Visitor visitor) {
        for (int j = 0; j < line.size(); j++) {
            visitor.visit(
                    rows.at(code, row), columns.at(code, Val.of(j)), line.get(j).get());
        }
    }

    private void moveUp() {
        for (int i = 1; i < totals.size(); i++) {
            for (int j = 0; j < columns.count; j++) {
                totals.get(i - 1).get(j).set(totals.get(i).get(j).get());
            }
        }
    }
}
