/**
 * Renames names, and follows files that move. The server computes the edits, and Eclipse's refactoring wizard previews and applies them.
 */
package org.mg.dsl.ui.rename;
