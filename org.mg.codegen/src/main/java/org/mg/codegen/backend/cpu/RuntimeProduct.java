package org.mg.codegen.backend.cpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * A product that the runtime cuts into blocks: the fields of its {@code mgrt_contraction}, from {@code product.h}.
 *
 * @param scale of b's elements, as an f64
 * @param adds 1 if the product is added to c, and 0 if it replaces it
 */
record RuntimeProduct(
        ProductKernels kernels,
        ProductKernels.Needs needs,
        Val a,
        Val b,
        Val c,
        Val scale,
        Val adds,
        List<Loop> batch,
        List<Loop> rows,
        Loop column,
        List<Loop> terms) {
    /** With its strides in the three tensors. */
    record Loop(Val extent, Val a, Val b, Val c) {}

    static RuntimeProduct of(Contraction product, ProductKernels kernels, Frame frame) {
        Nest nest = product.nest();
        Function<Integer, Loop> loop = index -> new Loop(
                frame.size(product.extent(index)),
                frame.size(product.a().strides().get(index)),
                frame.size(product.b().strides().get(index)),
                frame.size(nest.output().strides().get(index)));
        Size columns = product.extent(product.column());
        int term = product.terms().getFirst();
        boolean isPlain = product.rows().size() == 1 && product.terms().size() == 1;
        boolean isContiguous = product.b().isContiguousAlong(product.column());
        List<Val> origin = Schedule.origin(nest);
        return new RuntimeProduct(
                kernels,
                new ProductKernels.Needs(
                        columns,
                        !isContiguous,
                        isPlain && columns instanceof Size.Passed && product.a().isContiguousAlong(term),
                        isPlain && isContiguous && product.extent(product.rows().getFirst()) instanceof Size.Passed),
                frame.pointer(product.a(), origin),
                frame.pointer(product.b(), origin),
                frame.pointer(nest.output(), origin),
                Val.real(1),
                flag(product.adds()),
                Each.map(product.batch(), loop),
                Each.map(product.rows(), loop),
                loop.apply(product.column()),
                Each.map(kernels.fuses() && !isContiguous ? inPackingOrder(product) : product.terms(), loop));
    }

    /** A transposed b is packed fastest in long runs, so the loop along which it is contiguous goes last. */
    private static List<Integer> inPackingOrder(Contraction product) {
        return product.terms().stream()
                .sorted(Comparator.comparing(product.b()::isContiguousAlong))
                .toList();
    }

    /** Writes the struct onto the stack, and gives its address. */
    Val emit(Code code) {
        List<Val> words = new ArrayList<>(kernels.table(needs));
        Collections.addAll(
                words,
                a,
                b,
                c,
                scale,
                adds,
                flag(!kernels.fuses()),
                flag(kernels.mends()),
                Val.of(kernels.tuning().tile().orElse(0)));
        Stream.of(batch, rows, terms).forEach(loops -> words.add(Val.of(loops.size())));
        Stream.of(List.of(column), batch, rows, terms)
                .flatMap(List::stream)
                .forEach(loop -> Collections.addAll(words, loop.extent, loop.a, loop.b, loop.c));
        return code.array(words);
    }

    private static Val flag(boolean holds) {
        return Val.of(holds ? 1 : 0);
    }
}
