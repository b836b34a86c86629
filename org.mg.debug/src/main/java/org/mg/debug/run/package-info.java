/**
 * Runs a traced program: its call stack, breakpoints, steps and watches. All of it belongs to the program's thread, which
 * serves an editor's questions from inside the probe that it has stopped at.
 */
package org.mg.debug.run;
