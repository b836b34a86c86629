package org.mg.codegen.ir;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.Signature;

/** The functions that can be called from outside, and through them all others. */
public record Program(List<Export> exports, Optional<Func> main) {
    public record Export(Func function, Arrangement arrangement) {
        public Signature signature() {
            return new Signature(
                    function.name(),
                    function.head().sizes(),
                    arrangement,
                    Tensor.shapes(function.parameters()),
                    Tensor.shapes(function.body().yields()));
        }
    }

    /** Every function, callees before their callers. */
    public List<Func> functions() {
        Set<Func> ordered = new LinkedHashSet<>();
        exports.forEach(export -> collect(export.function, ordered));
        main.ifPresent(function -> collect(function, ordered));
        return List.copyOf(ordered);
    }

    private static void collect(Func function, Set<Func> ordered) {
        if (!ordered.contains(function)) {
            function.callees().forEach(callee -> collect(callee, ordered));
            ordered.add(function);
        }
    }

    /** Transforms each function. By the time that one is transformed, its calls lead to transformed callees. */
    public Program map(UnaryOperator<Func> change) {
        Map<Func, Func> changed = new HashMap<>();
        UnaryOperator<Func> lookup = function -> requireNonNull(changed.get(function));
        for (Func function : functions()) {
            boolean isLinked = function.callees().stream()
                    .allMatch(callee -> lookup.apply(callee).equals(callee));
            changed.put(function, change.apply(isLinked ? function : function.with(relink(function.body(), lookup))));
        }
        return new Program(
                exports.stream()
                        .map(export -> new Export(lookup.apply(export.function), export.arrangement))
                        .toList(),
                main.map(lookup));
    }

    /** Copies each function through a rewriter of its own. */
    public Program rewrite(Function<Builder, Rewriter> rewriter) {
        return map(function -> rewriter.apply(new Builder(function.head())).function(function));
    }

    /** The same for only those functions that have such an op. */
    public Program rewriteWhere(Predicate<Op> matches, Function<Builder, Rewriter> rewriter) {
        return map(function -> function.body().has(matches)
                ? rewriter.apply(new Builder(function.head())).function(function)
                : function);
    }

    private static Block relink(Block block, UnaryOperator<Func> callees) {
        List<Op> ops = block.ops().stream()
                .map(op -> op.kind() instanceof OpKind.Call(var callee, var sizes, var sizeResults)
                        ? new Op(
                                new OpKind.Call(callees.apply(callee), sizes, sizeResults),
                                op.operands(),
                                op.results(),
                                op.span())
                        : op)
                .toList();
        return new Block(ops, block.yields()).mapBodies(body -> relink(body, callees));
    }
}
