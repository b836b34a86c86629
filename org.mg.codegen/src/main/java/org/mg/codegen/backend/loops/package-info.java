/**
 * The loop IR, which all back ends write: scalar and vector instructions in structured loops, one step above LLVM IR.
 */
package org.mg.codegen.backend.loops;
