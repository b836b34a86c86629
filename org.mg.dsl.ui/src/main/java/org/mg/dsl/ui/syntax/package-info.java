/**
 * Colours text and matches brackets, from regular expressions alone. This works without the server, for sources and for
 * generated code.
 */
package org.mg.dsl.ui.syntax;
