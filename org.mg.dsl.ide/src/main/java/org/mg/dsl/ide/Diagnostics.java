package org.mg.dsl.ide;

import java.util.List;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.Location;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;

/** The checker's diagnostics in the protocol's form. */
final class Diagnostics {
    private Diagnostics() {}

    static List<org.eclipse.lsp4j.Diagnostic> of(CheckedProgram program, String uri) {
        return program.diagnostics().stream()
                .map(diagnostic -> of(diagnostic, uri))
                .toList();
    }

    private static org.eclipse.lsp4j.Diagnostic of(Diagnostic diagnostic, String uri) {
        var result = new org.eclipse.lsp4j.Diagnostic(
                Positions.range(diagnostic.span()),
                diagnostic.message()
                        + diagnostic.hint().map(hint -> "\nhint: " + hint).orElse(""),
                diagnostic.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
                "mg",
                diagnostic.problem().code());
        result.setRelatedInformation(diagnostic.labels().stream()
                .map(label -> {
                    SourceFile file = label.span().file();
                    String where = file.equals(diagnostic.span().file())
                            ? uri
                            : file.path()
                                    .map(path -> path.normalize().toUri().toString())
                                    .orElse(uri);
                    return new DiagnosticRelatedInformation(
                            new Location(where, Positions.range(label.span())), label.text());
                })
                .toList());
        if (diagnostic.problem() == Problem.UNUSED_NAME) {
            result.setTags(List.of(DiagnosticTag.Unnecessary));
        }
        return result;
    }
}
