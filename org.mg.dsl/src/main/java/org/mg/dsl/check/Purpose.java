package org.mg.dsl.check;

/** What a file is checked for. */
public enum Purpose {
    /** An editor, or another tool that needs the facts. */
    TOOLS,
    /** Its diagnostics, or running its tests. */
    TESTING,
    /** Running or compiling it, for which its tests are skipped. */
    COMPILING,
    /** Its defs, types and numbers. Its other statements do not run, so their errors matter only if a def meets them. */
    IMPORTING
}
