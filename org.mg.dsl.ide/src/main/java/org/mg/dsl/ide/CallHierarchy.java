package org.mg.dsl.ide;

import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CallHierarchyIncomingCall;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCall;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Calls;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;

/** Who calls a def, and what it calls, in the protocol's form. The files need not be open. */
record CallHierarchy(Locations locations) {
    List<CallHierarchyItem> at(Analysis analysis, int offset) {
        return analysis.occurrences().at(offset).flatMap(Calls::defOf).map(this::item).stream()
                .toList();
    }

    List<CallHierarchyIncomingCall> incoming(CallHierarchyItem item) {
        return Each.map(
                calls(item).incoming(),
                found ->
                        new CallHierarchyIncomingCall(item(found.other()), Each.map(found.places(), Positions::range)));
    }

    List<CallHierarchyOutgoingCall> outgoing(CallHierarchyItem item) {
        return Each.map(
                calls(item).outgoing(),
                found ->
                        new CallHierarchyOutgoingCall(item(found.other()), Each.map(found.places(), Positions::range)));
    }

    private Calls calls(CallHierarchyItem item) {
        Project project = locations.workspace().project();
        SourceFile file = locations
                .workspace()
                .file(item.getUri())
                .map(open -> open.document().file())
                .or(() -> Document.pathOf(item.getUri()).flatMap(Project::readable))
                .orElseThrow(() -> Requests.refusal(ResponseErrorCode.RequestFailed, "cannot read " + item.getUri()));
        return new Calls(Analysis.of(file, project), Positions.span(file, item.getSelectionRange()), project);
    }

    private CallHierarchyItem item(Calls.Body body) {
        SourceFile file = body.whole().file();
        String fileName = Path.of(file.name()).getFileName().toString();
        CallHierarchyItem item = new CallHierarchyItem(
                body.isTopLevel() ? fileName : body.name().text(),
                body.isTopLevel() ? SymbolKind.File : SymbolKind.Function,
                locations.uri(file),
                Positions.range(body.whole()),
                Positions.range(body.name()));
        item.setDetail(body.isTopLevel() ? null : fileName);
        return item;
    }
}
