/**
 * Checks defs and their calls. A def with typed parameters is checked once, and a generic one once for each set of
 * argument shapes.
 */
package org.mg.dsl.check.defs;
