/**
 * Parses and prints MLIR text, with no regard to what its operations mean.
 */
package org.mg.codegen.mlir.syntax;
