/**
 * Reverse-mode automatic differentiation. It replaces each {@code grad} by operations that carry cotangents backwards
 * through the function, with one rule for each kind of operation.
 */
package org.mg.codegen.grad;
