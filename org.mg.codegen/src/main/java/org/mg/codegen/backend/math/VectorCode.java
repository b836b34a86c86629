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
import org.mg.dsl.shape.ElementType;

/** The routine that arithmetic is being written into, and the precision and the number of lanes of its vectors. */
record VectorCode(Unit unit, Target target, Code code, ElementType element, int lanes) {
    Type type() {
        return Type.of(element).times(lanes);
    }

    VectorCode in(ElementType other) {
        return new VectorCode(unit, target, code, other, lanes);
    }

    /** Whichever suits the precision. */
    <T> T pick(T inF64, T inF32) {
        return element == ElementType.F64 ? inF64 : inF32;
    }

    /** The width of the fraction field, and so the place of the exponent field. */
    int fractionBits() {
        return element.fractionBits();
    }

    long fractionMask() {
        return (1L << fractionBits()) - 1;
    }

    int exponentBias() {
        return pick(Double.MAX_EXPONENT, Float.MAX_EXPONENT);
    }

    /** From here on, all values are whole. */
    double leastWhole() {
        return 1 / element.epsilon();
    }

    long bitsOf(double value) {
        return pick(Double.doubleToRawLongBits(value), (long) Float.floatToRawIntBits((float) value));
    }

    Real real(Val value) {
        return new Real(this, value);
    }

    Real real(double constant) {
        return real(new Val.Real(constant, type()));
    }

    Bits bits(long constant) {
        return new Bits(this, new Val.Whole(constant, type().bits()));
    }

    /** Calls a helper routine, which is written on its first use with this many lanes. */
    Real call(String name, UnaryOperator<Real> body, Real x) {
        return callWith(name, operands -> body.apply(operands.getFirst()), x);
    }

    Real call(String name, BinaryOperator<Real> body, Real x, Real y) {
        return callWith(name, operands -> body.apply(operands.get(0), operands.get(1)), x, y);
    }

    /** For a function that is too seldom hot to have a form of its own in f32. */
    Real callInF64(String name, BinaryOperator<Real> body, Real x, Real y) {
        return in(ElementType.F64)
                .call(name, body, x.in(ElementType.F64), y.in(ElementType.F64))
                .in(element);
    }

    Real callInF64(String name, UnaryOperator<Real> body, Real x) {
        return in(ElementType.F64).call(name, body, x.in(ElementType.F64)).in(element);
    }

    private Real callWith(String name, Function<List<Real>, Real> body, Real... operands) {
        Type type = type();
        String routine = "mg_" + name + pick("", "_f32") + "_x" + lanes;
        unit.addOnce(routine, () -> {
            VectorCode inner = new VectorCode(unit, target, new Code(element), element, lanes);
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
