package org.mg.codegen.passes;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;

/** A CPU thread keeps a row in its working memory, so a stage may read any part of its row. */
record CpuRows() implements RowRule {
    @Override
    public OptionalInt opens(Generic stage) {
        int shared = RowRule.rowLoops(stage);
        return shared >= 1 && RowRule.worksByRows(stage, shared) ? OptionalInt.of(shared) : OptionalInt.empty();
    }

    @Override
    public boolean admits(List<Generic> group, int shared, Generic stage, Equalities equalities) {
        return RowRule.worksByRows(stage, shared);
    }

    @Override
    public boolean mayRead(Access read, Generic writer, int shared) {
        return IntStream.range(0, shared)
                .mapToObj(Index.Affine::along)
                .allMatch(row -> read.indices()
                        .get(writer.output().indices().indexOf(row))
                        .equals(row));
    }
}
