package org.mg.codegen.driver;

import org.mg.dsl.source.SourceFile;

/** A form of a program that can be shown as text. */
public enum Stage {
    MLIR("dialect.mlir"),
    MG("mg.mlir"),
    STRUCTURED("structured.mlir"),
    LOOPS("loops"),
    GPU("gpu"),
    LLVM("ll"),
    OPTIMIZED_LLVM("optimized.ll"),
    ASM("s"),
    PTX("ptx");

    private final String ending;

    Stage(String ending) {
        this.ending = ending;
    }

    public String fileName(SourceFile source) {
        return source.stem() + "." + ending;
    }
}
