/**
 * Checks the expressions, types, statements and loops inside a def or a top level.
 */
package org.mg.dsl.check.body;
