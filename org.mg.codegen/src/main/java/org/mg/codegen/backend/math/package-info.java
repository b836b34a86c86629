/**
 * The elementwise functions, such as {@code exp}, written once in the loop IR for CPU vectors and GPU threads.
 * docs/math.md gives their accuracy.
 */
package org.mg.codegen.backend.math;
