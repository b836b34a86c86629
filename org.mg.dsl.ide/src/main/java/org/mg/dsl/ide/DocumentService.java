package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.CallHierarchyIncomingCall;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCall;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.format.Formatter;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Routes the protocol's messages about a document to the features. */
final class DocumentService implements TextDocumentService {
    private final Workspace workspace;
    private final Locations locations;
    private final Requests requests;
    private final LiveValues live;
    private volatile Abilities abilities = Abilities.NONE;

    DocumentService(Locations locations, Requests requests, LiveValues live) {
        this.live = live;
        this.workspace = locations.workspace();
        this.locations = locations;
        this.requests = requests;
    }

    ServerCapabilities greet(Abilities client) {
        abilities = client;
        ServerCapabilities offered = new ServerCapabilities();
        offered.setTextDocumentSync(TextDocumentSyncKind.Incremental);
        offered.setHoverProvider(true);
        offered.setInlayHintProvider(true);
        offered.setCompletionProvider(new CompletionOptions(false, List.of("@", ".", "\"", "/")));
        offered.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ",")));
        offered.setDefinitionProvider(true);
        offered.setReferencesProvider(true);
        offered.setDocumentHighlightProvider(true);
        offered.setRenameProvider(
                client.preparesRenames() ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true));
        offered.setCallHierarchyProvider(true);
        offered.setDocumentSymbolProvider(true);
        offered.setFoldingRangeProvider(true);
        offered.setDocumentFormattingProvider(true);
        offered.setSemanticTokensProvider(new SemanticTokensWithRegistrationOptions(NameTokens.LEGEND, true, true));
        if (client.takesActionLiterals()) {
            offered.setCodeActionProvider(new CodeActionOptions(CodeActions.KINDS));
        } else {
            offered.setCodeActionProvider(true);
            offered.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(CodeActions.APPLY)));
        }
        offered.setCodeLensProvider(new CodeLensOptions(false));
        return offered;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams parameters) {
        workspace.open(parameters.getTextDocument());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams parameters) {
        workspace.change(parameters.getTextDocument(), parameters.getContentChanges());
    }

    @Override
    public void didClose(DidCloseTextDocumentParams parameters) {
        workspace.close(parameters.getTextDocument().getUri());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams parameters) {}

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams parameters) {
        return requests.at(
                parameters,
                (analysis, offset) ->
                        new Hovers(analysis, abilities.markup()).at(offset).orElse(null));
    }

    @Override
    public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams parameters) {
        return requests.about(parameters.getTextDocument(), (document, analysis) -> {
            Span range = Positions.span(analysis.file(), parameters.getRange());
            return Each.concat(new Annotations(analysis).hints(range), live.hints(document, range));
        });
    }

    @Override
    public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams parameters) {
        return requests.about(
                parameters.getTextDocument(), (document, analysis) -> new Annotations(analysis).lenses(document.uri()));
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams parameters) {
        return requests.at(parameters, (analysis, offset) -> new Assistance(analysis, abilities).completions(offset));
    }

    @Override
    public CompletableFuture<@Nullable SignatureHelp> signatureHelp(SignatureHelpParams parameters) {
        return requests.at(
                parameters,
                (analysis, offset) ->
                        new Assistance(analysis, abilities).signatures(offset).orElse(null));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams parameters) {
        return navigate(parameters, from -> Either.forLeft(from.definition()));
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams parameters) {
        return navigate(
                parameters, from -> from.references(parameters.getContext().isIncludeDeclaration()));
    }

    @Override
    public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(DocumentHighlightParams parameters) {
        return navigate(parameters, Navigation::highlights);
    }

    @Override
    public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>> prepareRename(
            PrepareRenameParams parameters) {
        return navigate(parameters, from -> Either3.forFirst(from.renamed()));
    }

    @Override
    public CompletableFuture<WorkspaceEdit> rename(RenameParams parameters) {
        return navigate(parameters, from -> from.renameTo(parameters.getNewName()));
    }

    @Override
    public CompletableFuture<List<CallHierarchyItem>> prepareCallHierarchy(CallHierarchyPrepareParams parameters) {
        return requests.at(parameters, new CallHierarchy(locations)::at);
    }

    @Override
    public CompletableFuture<List<CallHierarchyIncomingCall>> callHierarchyIncomingCalls(
            CallHierarchyIncomingCallsParams parameters) {
        return requests.run(() -> new CallHierarchy(locations).incoming(parameters.getItem()));
    }

    @Override
    public CompletableFuture<List<CallHierarchyOutgoingCall>> callHierarchyOutgoingCalls(
            CallHierarchyOutgoingCallsParams parameters) {
        return requests.run(() -> new CallHierarchy(locations).outgoing(parameters.getItem()));
    }

    private <T> CompletableFuture<T> navigate(TextDocumentPositionParams place, Function<Navigation, T> answer) {
        return requests.at(place, (analysis, offset) -> answer.apply(new Navigation(analysis, offset, locations)));
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams parameters) {
        return requests.about(
                parameters.getTextDocument(),
                analysis -> abilities.nestsSymbols()
                        ? Each.map(new Outline(analysis).symbols(), Either::forRight)
                        : Each.map(
                                new Outline(analysis)
                                        .flatSymbols(
                                                parameters.getTextDocument().getUri()),
                                Either::forLeft));
    }

    @Override
    public CompletableFuture<List<FoldingRange>> foldingRange(FoldingRangeRequestParams parameters) {
        return requests.about(parameters.getTextDocument(), analysis -> new Outline(analysis).folds());
    }

    @Override
    public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams parameters) {
        return requests.about(
                parameters.getTextDocument(), analysis -> Positions.edits(Formatter.edits(analysis.tree())));
    }

    @Override
    public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams parameters) {
        return requests.about(
                parameters.getTextDocument(),
                analysis -> NameTokens.of(analysis.occurrences().all()));
    }

    @Override
    public CompletableFuture<SemanticTokens> semanticTokensRange(SemanticTokensRangeParams parameters) {
        return requests.about(
                parameters.getTextDocument(),
                analysis -> NameTokens.of(
                        analysis.occurrences().in(Positions.span(analysis.file(), parameters.getRange()))));
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams parameters) {
        List<String> only = requireNonNullElse(parameters.getContext().getOnly(), List.of());
        return requests.about(
                parameters.getTextDocument(),
                analysis -> Each.map(
                        new CodeActions(analysis, locations)
                                .in(Positions.span(analysis.file(), parameters.getRange()), only),
                        action -> abilities.takesActionLiterals()
                                ? Either.forRight(action)
                                : Either.forLeft(CodeActions.asCommand(action))));
    }
}
