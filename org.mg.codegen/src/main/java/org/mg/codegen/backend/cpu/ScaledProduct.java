package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.Function;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.shape.ElementType;

/**
 * The product in the form that the runtime's blocked factorisations call: {@code c = scale * a @ b}, or that added to c.
 * {@code numerics/numerics.h} declares it.
 *
 * @param blockColumns the most columns that it packs at a time, which decides its working memory
 */
public record ScaledProduct(Val routine, long blockColumns) {
    private static final String NAME = "mg_scaled_product";

    public static ScaledProduct in(Unit unit, Cpu cpu) {
        ProductKernels kernels = new ProductKernels(unit, ElementType.F64, cpu, true, false, Tuning.NONE);
        return new ScaledProduct(new Val.Global(unit.addOnce(NAME, () -> routine(kernels))), kernels.blockColumns());
    }

    private static Routine routine(ProductKernels kernels) {
        Code code = new Code(kernels.element());
        Function<String, Val> size = name -> code.parameter(name, Type.I64);
        Val m = size.apply("m");
        Val n = size.apply("n");
        Val k = size.apply("k");
        Val scale = code.parameter("scale", Type.F64);
        Val adds = size.apply("adds");
        Val a = code.parameter("a", Type.POINTER);
        Val aRow = size.apply("a_row");
        Val aColumn = size.apply("a_column");
        Val b = code.parameter("b", Type.POINTER);
        Val bRow = size.apply("b_row");
        Val bColumn = size.apply("b_column");
        Val c = code.parameter("c", Type.POINTER);
        Val none = Val.of(0);
        RuntimeProduct product = new RuntimeProduct(
                kernels,
                new ProductKernels.Needs(new Size.Passed(1), true, false, false),
                a,
                b,
                c,
                scale,
                adds,
                List.of(),
                List.of(new RuntimeProduct.Loop(m, aRow, none, size.apply("c_row"))),
                new RuntimeProduct.Loop(n, none, bColumn, Val.of(1)),
                List.of(new RuntimeProduct.Loop(k, aColumn, bRow, none)));
        code.call(Type.VOID, "mgrt_contract_alone", product.emit(code), code.parameter("scratch", Type.POINTER));
        code.ret();
        return code.finish(NAME, Routine.Role.KERNEL, Type.VOID, "c = scale * a @ b, for the factorisations");
    }
}
