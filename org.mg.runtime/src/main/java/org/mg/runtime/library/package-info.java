/**
 * Loads a shared library into the JVM and calls its C functions, through Java's foreign function API. It knows nothing
 * of what is in the library.
 */
package org.mg.runtime.library;
