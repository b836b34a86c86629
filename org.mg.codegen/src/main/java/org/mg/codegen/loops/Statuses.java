package org.mg.codegen.loops;

/** Generated code reports a failure by returning the runtime's status, all the way up. */
public final class Statuses {
    public static final Val OK = new Val.Whole(0, Type.I32);
    public static final Val FAILED = new Val.Whole(1, Type.I32);

    private Statuses() {}

    public static void propagate(Code code, Val status) {
        code.when(code.ne(status, OK), () -> code.ret(status));
    }

    /** The memory, unless the runtime could not give any. */
    public static Val requireMemory(Code code, Val memory) {
        code.when(code.eq(memory, Val.nullPointer()), () -> code.ret(FAILED));
        return memory;
    }
}
