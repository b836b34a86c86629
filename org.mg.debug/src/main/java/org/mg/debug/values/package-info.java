/** A running program's values as people see them: summaries, histograms, and the cells of a grid. */
package org.mg.debug.values;
