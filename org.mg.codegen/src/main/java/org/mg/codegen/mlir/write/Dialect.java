package org.mg.codegen.mlir.write;

/** Which operations the text may use. */
public enum Dialect {
    /** Ours, and upstream's where those say the same. */
    MG,
    /** Only upstream's. */
    LINALG
}
