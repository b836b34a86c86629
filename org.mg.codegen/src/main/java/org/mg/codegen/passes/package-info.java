/**
 * Transformations from IR to IR: simplifying, turning operations into kernels, and fusing kernels. {@code driver.Pass}
 * names them.
 */
package org.mg.codegen.passes;
