package org.mg.dsl.ui.server;

import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.ClientInfo;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionKindCapabilities;
import org.eclipse.lsp4j.CodeActionLiteralSupportCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformationCapabilities;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.SignatureHelpCapabilities;
import org.eclipse.lsp4j.SignatureInformationCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;

/** The {@code initialize} request: the open projects, and the protocol features that this client supports. */
final class Handshake {
    private Handshake() {}

    static InitializeParams params(List<WorkspaceFolder> folders) {
        var workspace = new WorkspaceClientCapabilities();
        workspace.setWorkspaceFolders(true);
        workspace.setInlayHint(new InlayHintWorkspaceCapabilities(true));
        var params = new InitializeParams();
        params.setProcessId((int) ProcessHandle.current().pid());
        params.setClientInfo(new ClientInfo("Eclipse"));
        params.setWorkspaceFolders(folders);
        params.setCapabilities(new ClientCapabilities(workspace, textCapabilities(), null));
        return params;
    }

    private static TextDocumentClientCapabilities textCapabilities() {
        var diagnostics = new PublishDiagnosticsCapabilities();
        diagnostics.setVersionSupport(true);
        var symbols = new DocumentSymbolCapabilities();
        symbols.setHierarchicalDocumentSymbolSupport(true);
        var actions = new CodeActionCapabilities();
        actions.setCodeActionLiteralSupport(new CodeActionLiteralSupportCapabilities(
                new CodeActionKindCapabilities(List.of(CodeActionKind.QuickFix, CodeActionKind.Refactor))));
        var rename = new RenameCapabilities();
        rename.setPrepareSupport(true);

        List<String> markdown = List.of(MarkupKind.MARKDOWN);
        var proposal = new CompletionItemCapabilities();
        proposal.setDocumentationFormat(markdown);
        proposal.setSnippetSupport(true);
        var signature = new SignatureInformationCapabilities();
        signature.setParameterInformation(new ParameterInformationCapabilities(true));

        var text = new TextDocumentClientCapabilities();
        text.setHover(new HoverCapabilities(markdown, false));
        text.setSignatureHelp(new SignatureHelpCapabilities(signature, false));
        text.setCompletion(new CompletionCapabilities(proposal));
        text.setPublishDiagnostics(diagnostics);
        text.setDocumentSymbol(symbols);
        text.setCodeAction(actions);
        text.setRename(rename);
        return text;
    }
}
