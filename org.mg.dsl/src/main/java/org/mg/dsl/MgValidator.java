package org.mg.dsl;

import java.util.List;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.validation.AbstractDeclarativeValidator;
import org.eclipse.xtext.validation.Check;
import org.mg.dsl.model.ModelPackage;
import org.mg.dsl.model.Program;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;

/** Hands the checker's diagnostics to Xtext. It has no rules of its own. */
public class MgValidator extends AbstractDeclarativeValidator {
    @Override
    protected List<EPackage> getEPackages() {
        return List.of(ModelPackage.eINSTANCE);
    }

    @Check
    public void report(Program program) {
        for (Diagnostic diagnostic :
                ((MgResource) program.eResource()).checked().diagnostics()) {
            Span span = diagnostic.span();
            String code = diagnostic.problem().code();
            if (diagnostic.isError()) {
                getMessageAcceptor().acceptError(diagnostic.message(), program, span.start(), span.length(), code);
            } else {
                getMessageAcceptor().acceptWarning(diagnostic.message(), program, span.start(), span.length(), code);
            }
        }
    }
}
