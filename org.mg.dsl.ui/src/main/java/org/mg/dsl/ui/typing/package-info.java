/**
 * Edits that the editor makes for the user: indenting, closing brackets, toggling comments and formatting. Only
 * formatting needs the server.
 */
package org.mg.dsl.ui.typing;
