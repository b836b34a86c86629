package org.mg.dsl.check.output;

import java.util.Optional;
import org.mg.dsl.source.Diagnostic;

/** A check that needs the steps of the whole def or top level, and so waits for its end. */
public interface LateCheck {
    Optional<Diagnostic> complaint(Hindsight hindsight);
}
