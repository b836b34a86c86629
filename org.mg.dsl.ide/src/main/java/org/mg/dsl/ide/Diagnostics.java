package org.mg.dsl.ide;

import java.util.List;
import org.eclipse.lsp4j.DiagnosticCodeDescription;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.util.Each;

/** The checker's diagnostics in the protocol's form. */
record Diagnostics(Locations locations) {
    /** The prelude may do what no other file may, and so has none. */
    List<org.eclipse.lsp4j.Diagnostic> of(Analysis analysis) {
        return locations.shipped().include(analysis.file()) ? List.of() : Each.map(analysis.diagnostics(), this::of);
    }

    org.eclipse.lsp4j.Diagnostic of(Diagnostic diagnostic) {
        var result = new org.eclipse.lsp4j.Diagnostic(
                Positions.range(diagnostic.span()),
                diagnostic.message()
                        + diagnostic.hint().map(hint -> "\nhint: " + hint).orElse(""),
                diagnostic.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
                "mg",
                diagnostic.problem().code());
        result.setCodeDescription(
                new DiagnosticCodeDescription(locations.shipped().linkTo(diagnostic.problem())));
        result.setRelatedInformation(Each.map(
                diagnostic.labels(),
                label -> new DiagnosticRelatedInformation(locations.of(label.span()), label.text())));
        if (diagnostic.problem() == Problem.UNUSED_NAME) {
            result.setTags(List.of(DiagnosticTag.Unnecessary));
        }
        return result;
    }
}
