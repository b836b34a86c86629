/** Data files, as the checker reads them: the shapes in binary files, and tables, which {@code TableCache} parses once. */
package org.mg.dsl.data;
