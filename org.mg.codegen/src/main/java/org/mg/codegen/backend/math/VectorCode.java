package org.mg.codegen.backend.math;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Target;

/** The routine that arithmetic is being written into, and the number of lanes of its vectors. */
record VectorCode(Unit unit, Target target, Code code, int lanes) {
    Real real(Val value) {
        return new Real(this, value);
    }

    Real real(double constant) {
        return real(new Val.Real(constant, Type.F64.times(lanes)));
    }

    Bits bits(long constant) {
        return new Bits(this, new Val.Whole(constant, Type.I64.times(lanes)));
    }

    /** Calls a helper routine, which is written on its first use with this many lanes. */
    Real call(String name, UnaryOperator<Real> body, Real x) {
        return callWith(name, operands -> body.apply(operands.getFirst()), x);
    }

    Real call(String name, BinaryOperator<Real> body, Real x, Real y) {
        return callWith(name, operands -> body.apply(operands.get(0), operands.get(1)), x, y);
    }

    private Real callWith(String name, Function<List<Real>, Real> body, Real... operands) {
        Type type = Type.F64.times(lanes);
        String routine = "mg_" + name + "_x" + lanes;
        unit.addOnce(routine, () -> {
            VectorCode inner = new VectorCode(unit, target, new Code(), lanes);
            List<Real> parameters = List.of("x", "y").subList(0, operands.length).stream()
                    .map(parameter -> inner.real(inner.code.parameter(parameter, type)))
                    .toList();
            inner.code.ret(body.apply(parameters).val());
            return inner.code.finish(routine, Routine.Role.HELPER, type, "");
        });
        return real(
                code.call(type, routine, Arrays.stream(operands).map(Real::val).toArray(Val[]::new)));
    }
}
