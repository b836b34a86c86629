package org.mg.dsl.ide;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.mg.dsl.query.Analysis;

class WorkspaceTest {
    private static final String SLOW = "untitled:slow";
    private static final String OTHER = "untitled:other";

    private final CountDownLatch mayFinish = new CountDownLatch(1);

    /** Keeps the slow document's checking thread busy until the test lets it go. */
    private final class Holding implements OpenFile.Listener {
        @Override
        public void checked(Document document, Analysis analysis, boolean inputsChanged) {
            if (document.uri().equals(SLOW)) {
                awaitUninterruptibly(mayFinish);
            }
        }

        @Override
        public void failed(Document document, Throwable failure) {}

        @Override
        public void closed(String uri) {}
    }

    @Test
    @Timeout(60)
    void aSlowDocumentHoldsUpNoRequestAboutAnother() throws Exception {
        Workspace workspace = new Workspace(new Holding());
        Requests requests = new Requests(workspace, 1);
        workspace.open(new TextDocumentItem(SLOW, "mg", 1, "print 1"));
        CompletableFuture<String> waiting = text(requests, SLOW);
        workspace.open(new TextDocumentItem(OTHER, "mg", 1, "print 2"));

        assertThat(text(requests, OTHER).get()).isEqualTo("print 2");
        assertThat(waiting).isNotDone();
        mayFinish.countDown();
        assertThat(waiting.get()).isEqualTo("print 1");
        requests.close();
        workspace.close();
    }

    private static CompletableFuture<String> text(Requests requests, String uri) {
        return requests.about(
                new TextDocumentIdentifier(uri), analysis -> analysis.file().text());
    }
}
