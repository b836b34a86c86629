/**
 * The checked program: a list of steps on variables with known shapes. It is all that the compiler and the interpreter
 * know of a source.
 */
package org.mg.dsl.program;
