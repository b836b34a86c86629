package org.mg.dsl.ui.documents;

import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.ITextFileBufferManager;
import org.eclipse.core.filebuffers.LocationKind;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.text.IDocument;

/** A file's text as an editor has it, or would have it: decoded, and with any unsaved edits. */
public record FileText(IFile file, IDocument document) implements AutoCloseable {
    private static final ITextFileBufferManager BUFFERS = ITextFileBufferManager.DEFAULT;

    public static FileText open(IFile file) throws CoreException {
        BUFFERS.connect(file.getFullPath(), LocationKind.IFILE, null);
        ITextFileBuffer buffer = BUFFERS.getTextFileBuffer(file.getFullPath(), LocationKind.IFILE);
        return new FileText(file, buffer.getDocument());
    }

    public static Lines linesOf(IFile file) throws CoreException {
        try (FileText text = open(file)) {
            return new Lines(text.document().get());
        }
    }

    @Override
    public void close() {
        try {
            BUFFERS.disconnect(file.getFullPath(), LocationKind.IFILE, null);
        } catch (CoreException e) {
            ILog.get().log(e.getStatus());
        }
    }
}
