package org.mg.codegen.machine;

import java.util.List;

/** A processor that code is generated for. */
public sealed interface Target permits Cpu, Gpu {
    String triple();

    /** LLVM's attributes for each function, each after a space. */
    String attributes();

    List<String> clangFlags();

    boolean hasFusedMultiplyAdd();
}
