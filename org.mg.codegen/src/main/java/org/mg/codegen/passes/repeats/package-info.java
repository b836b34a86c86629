/**
 * Finds runs of operations that a long program repeats, and makes each a function that is compiled once.
 */
package org.mg.codegen.passes.repeats;
