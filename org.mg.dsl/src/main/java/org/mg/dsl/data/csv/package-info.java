/** Reads text tables as people save them. {@code CsvReader} finds the layout from the first rows, and then streams the rest. */
package org.mg.dsl.data.csv;
