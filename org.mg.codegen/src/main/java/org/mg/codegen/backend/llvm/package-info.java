/**
 * Prints the loop IR as LLVM IR, and links the lines of LLVM's output back to the source.
 */
package org.mg.codegen.backend.llvm;
