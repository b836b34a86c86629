package org.mg.dsl.ui.documents;

/** Follows the open documents. It is called on the UI thread. */
public interface DocumentObserver {
    default void edited(MgDocument document) {}

    /** The server has checked the present text: after an edit, after a change to an import, or after a restart. */
    default void analysed(MgDocument document, DocumentAnalysis analysis) {}

    /** Of any document, though its text is the same. */
    default void hintsChanged() {}

    default void closed(MgDocument document) {}
}
