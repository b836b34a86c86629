/**
 * The syntax tree, as immutable records, and its division into top-level sections.
 */
package org.mg.dsl.syntax;
