/**
 * Translates the IR into MLIR operations, of the {@code mg} dialect or of upstream's alone.
 */
package org.mg.codegen.mlir.write;
