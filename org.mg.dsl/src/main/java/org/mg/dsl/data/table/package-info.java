/** What a table of any format comes to: columns with names and kinds, and a file of their values as numbers. */
package org.mg.dsl.data.table;
