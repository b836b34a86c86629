/**
 * What the editor shows from the server's answers: the colours of names, shapes inside the lines, folds, and the uses
 * of a name. Each is a {@link org.mg.dsl.ui.editor.Feature}, which is refreshed whenever the server has checked the
 * text.
 */
package org.mg.dsl.ui.editor;
