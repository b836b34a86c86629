/**
 * Expands {@code map}. Each operation of its body gets a leading batch axis, so that a product for each row becomes one
 * product. What cannot be batched, such as a branch that differs from row to row, runs in a loop. Start at {@code Batching}.
 */
package org.mg.codegen.batch;
