package org.mg.codegen.backend.loops;

import com.google.common.collect.Lists;

/** Generated code reports a failure by returning the runtime's status, all the way up. */
public final class Statuses {
    public static final Val OK = new Val.Whole(0, Type.I32);
    public static final Val FAILED = new Val.Whole(1, Type.I32);

    private Statuses() {}

    public static void propagate(Code code, Val status) {
        code.when(code.ne(status, OK), () -> code.fail(status));
    }

    /** Calls a function that takes the context first and gives a status. */
    public static void require(Code code, String function, Val context, Val... arguments) {
        propagate(
                code,
                code.call(Type.I32, function, Lists.asList(context, arguments).toArray(Val[]::new)));
    }

    /** The memory, unless the runtime could not give any. */
    public static Val requireMemory(Code code, Val memory) {
        code.when(code.eq(memory, Val.nullPointer()), () -> code.fail(FAILED));
        return memory;
    }
}
