/**
 * The Eclipse plug-in: a client of {@code mgc lsp}, with no language logic of its own. This package has what all the
 * others use: the running plug-in, its preferences, icons and jobs, and the way onto the UI thread.
 */
package org.mg.dsl.ui;
