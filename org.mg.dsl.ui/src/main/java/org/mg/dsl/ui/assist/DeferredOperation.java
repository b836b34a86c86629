package org.mg.dsl.ui.assist;

import java.util.Optional;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;

/**
 * For operations that JFace runs on the UI thread and expects an answer from at once. The first run asks the server
 * and shows nothing; when the answer comes, the operation is run again and finds it here.
 */
final class DeferredOperation<T> {
    private final Query query = Query.silent();
    private final int operation;
    private @Nullable T answer;

    DeferredOperation(int operation) {
        this.operation = operation;
    }

    Optional<T> answer(ITextViewer viewer, DocumentRequest<T> request) {
        if (answer == null) {
            Point selection = viewer.getSelectedRange();
            OpenDocuments.get()
                    .find(viewer.getDocument())
                    .ifPresent(document -> query.ask(document, request, (lines, value) -> {
                        if (value != null
                                && viewer.getTextWidget() != null
                                && viewer.getSelectedRange().equals(selection)) {
                            runAgain(viewer, value);
                        }
                    }));
        }
        return Optional.ofNullable(answer);
    }

    private void runAgain(ITextViewer viewer, T value) {
        answer = value;
        try {
            viewer.getTextOperationTarget().doOperation(operation);
        } finally {
            answer = null;
        }
    }
}
