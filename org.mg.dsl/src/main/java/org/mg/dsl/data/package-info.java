/**
 * Reads data files at compile time, to learn their shapes: all of a CSV table, and the header of a {@code .npy} file.
 * docs/data.md has the rules.
 */
package org.mg.dsl.data;
