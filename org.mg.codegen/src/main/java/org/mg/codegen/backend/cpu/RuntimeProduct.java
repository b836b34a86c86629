package org.mg.codegen.backend.cpu;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.shape.ElementType;

/**
 * The product kernel, in the form that the runtime's blocked factorisations call: {@code c = scale * a @ b}, or that added
 * to c. {@code numerics/numerics.h} declares it.
 *
 * @param scratch the elements of working memory that a call needs
 */
public record RuntimeProduct(Val routine, long scratch) {
    private static final String NAME = "mg_scaled_gemm";

    public static RuntimeProduct in(Unit unit, Cpu cpu) {
        Gemm gemm = new Gemm(unit, ElementType.F64, cpu, true, Tuning.NONE);
        return new RuntimeProduct(new Val.Global(unit.addOnce(NAME, () -> routine(gemm))), gemm.scratch());
    }

    private static Routine routine(Gemm gemm) {
        Code code = new Code(gemm.element());
        Val rows = code.parameter("m", Type.I64);
        Val columns = code.parameter("n", Type.I64);
        Val depth = code.parameter("k", Type.I64);
        Val scale = code.parameter("scale", code.real());
        Val adds = code.ne(code.parameter("adds", Type.I64), Val.of(0));
        Gemm.Matrix a = Gemm.Matrix.parameter(code, "a");
        Gemm.Matrix b = Gemm.Matrix.parameter(code, "b");
        Gemm.Matrix c =
                new Gemm.Matrix(code.parameter("c", Type.POINTER), code.parameter("c.row", Type.I64), Val.of(1));
        Val scratch = code.parameter("scratch", Type.POINTER);
        RegisterTile tile = new RegisterTile(gemm, code, Val.of(false), code.cell(Val.of(false)));
        Val block = Val.of(gemm.blockColumns());
        code.loop(
                Val.of(0),
                columns,
                block,
                first -> gemm.multiply(
                        tile,
                        new Gemm.Block(
                                rows,
                                code.min(code.sub(columns, first), block),
                                depth,
                                adds,
                                value -> code.mul(value, scale)),
                        a,
                        b.from(code, Val.of(0), first),
                        c.from(code, Val.of(0), first),
                        scratch));
        code.ret();
        return code.finish(NAME, Routine.Role.KERNEL, Type.VOID, "c = scale * a @ b, for the factorisations");
    }
}
