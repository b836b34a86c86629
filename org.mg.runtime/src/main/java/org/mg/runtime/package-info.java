/**
 * Runs compiled code inside the JVM, on the CPU or on a GPU. {@code NativeRuntime} runs a whole program for {@code mgc
 * run}, and {@code DefRunner} calls single defs for the Java API. Both go through the C runtime that is linked into
 * every compiled library.
 */
package org.mg.runtime;
