package org.mg.dsl;

import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.validation.AbstractDeclarativeValidator;
import org.eclipse.xtext.validation.Check;
import org.mg.dsl.model.ModelPackage;
import org.mg.dsl.model.Program;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Reports the checker's diagnostics as Xtext issues. The rules are all the checker's, so hosts and {@code mgc} agree. */
public class MgValidator extends AbstractDeclarativeValidator {
    @Override
    protected List<EPackage> getEPackages() {
        return List.of(ModelPackage.eINSTANCE);
    }

    @Check
    public void checkProgram(Program program) {
        MgResource resource = (MgResource) program.eResource();
        // The resource reports these itself.
        Set<Diagnostic> syntaxErrors = Set.copyOf(resource.tree().errors());
        for (Diagnostic diagnostic : resource.check().diagnostics()) {
            if (!syntaxErrors.contains(diagnostic)) {
                report(program, diagnostic);
            }
        }
    }

    private void report(Program program, Diagnostic diagnostic) {
        Span span = diagnostic.span();
        String code = diagnostic.problem().code();
        if (diagnostic.isError()) {
            acceptError(message(diagnostic), program, span.start(), span.length(), code, relatedPlaces(diagnostic));
        } else {
            acceptWarning(message(diagnostic), program, span.start(), span.length(), code, relatedPlaces(diagnostic));
        }
    }

    static String message(Diagnostic diagnostic) {
        return diagnostic.message()
                + diagnostic.hint().map(hint -> "\nhint: " + hint).orElse("");
    }

    /** An issue has only strings for its data, so each label becomes one, such as {@code /net.mg:2:7-2:8: 3x2}. */
    static String[] relatedPlaces(Diagnostic diagnostic) {
        return diagnostic.labels().stream()
                .map(label -> range(label.span()) + ": " + label.text())
                .toArray(String[]::new);
    }

    private static String range(Span span) {
        SourceFile file = span.file();
        return span + "-" + (file.lineOf(span.end()) + 1) + ":" + (file.columnOf(span.end()) + 1);
    }
}
