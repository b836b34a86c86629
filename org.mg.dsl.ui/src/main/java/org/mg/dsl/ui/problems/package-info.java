/**
 * Turns errors and warnings into markers for the Problems view. Those of open files come from the language server. For
 * closed files, the project's builder runs {@code mgc check}.
 */
package org.mg.dsl.ui.problems;
