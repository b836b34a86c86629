/**
 * Runs the bundled clang and lld to make libraries and executables, and keeps them in the user's cache.
 */
package org.mg.codegen.toolchain;
