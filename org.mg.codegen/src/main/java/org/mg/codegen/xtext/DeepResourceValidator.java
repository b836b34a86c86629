package org.mg.codegen.xtext;

import java.util.List;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.eclipse.xtext.validation.Issue;
import org.eclipse.xtext.validation.ResourceValidatorImpl;
import org.mg.dsl.util.DeepStack;

/** Xtext's validation, on a large stack: EMF recurses over the model, and an expression may be 1,000 levels deep. */
final class DeepResourceValidator extends ResourceValidatorImpl {
    @Override
    public List<Issue> validate(Resource resource, CheckMode mode, CancelIndicator cancelled) {
        return DeepStack.call(() -> super.validate(resource, mode, cancelled));
    }
}
