/**
 * Tensor types. A shape is a list of dimensions, and a dimension is a polynomial in sizes that may be known only at run
 * time, such as {@code 2 * n + 1}.
 */
package org.mg.dsl.shape;
