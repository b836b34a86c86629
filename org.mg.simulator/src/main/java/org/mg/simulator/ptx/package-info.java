/**
 * Parses PTX text into a syntax tree of functions, variables and instructions. It knows the grammar, but not what any
 * instruction means.
 */
package org.mg.simulator.ptx;
