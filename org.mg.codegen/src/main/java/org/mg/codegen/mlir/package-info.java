/**
 * The IR as MLIR text, in both directions. {@link org.mg.codegen.mlir.MlirFile} is the way in.
 */
package org.mg.codegen.mlir;
