package org.mg.dsl.ui.editor;

import org.mg.dsl.ui.documents.DocumentAnalysis;

/** Something that an editor shows about its document. It lives until the editor closes or changes its input. */
public interface Feature {
    /** The server has checked the present text. */
    void refresh(DocumentAnalysis analysis);

    void dispose();
}
