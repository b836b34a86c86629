/**
 * Runs the compiler. A {@link org.mg.codegen.driver.Pipeline} takes an input through a list of passes; {@link
 * org.mg.codegen.driver.Listings} shows a stage as text, and {@link org.mg.codegen.driver.Libraries} prepares native
 * code. Start reading here.
 */
package org.mg.codegen.driver;
