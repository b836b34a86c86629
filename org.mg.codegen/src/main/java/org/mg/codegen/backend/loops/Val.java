package org.mg.codegen.backend.loops;

/** An operand in the loop IR. A constant of a vector type has its value in every lane. */
public sealed interface Val {
    Type type();

    record Register(String name, Type type) implements Val {}

    record Real(double value, Type type) implements Val {
        public Real {
            value = type.element() == Type.Element.F32 ? (float) value : value;
        }
    }

    record Whole(long value, Type type) implements Val {}

    /** The address of a routine or of a {@link Data}. */
    record Global(String name) implements Val {
        @Override
        public Type type() {
            return Type.POINTER;
        }
    }

    static Val of(long value) {
        return new Whole(value, Type.I64);
    }

    static Val nullPointer() {
        return new Whole(0, Type.POINTER);
    }

    static Val of(boolean truth) {
        return new Whole(truth ? 1 : 0, Type.BOOL);
    }

    static Val real(double value) {
        return new Real(value, Type.F64);
    }

    default int lanes() {
        return type().lanes();
    }

    default boolean is(long value) {
        return this instanceof Whole whole && whole.value() == value;
    }
}
