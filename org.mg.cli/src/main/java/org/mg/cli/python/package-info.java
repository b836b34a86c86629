/** The compiler's side of the Python package, which starts {@code mgc python} for each request. */
package org.mg.cli.python;
