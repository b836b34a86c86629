/**
 * Help while typing: completion, the signature of the call at the caret, and hovers. Each asks the language server, and
 * none makes the UI thread wait.
 */
package org.mg.dsl.ui.assist;
