/**
 * Verifies parsed MLIR and translates it into the IR.
 */
package org.mg.codegen.mlir.read;
