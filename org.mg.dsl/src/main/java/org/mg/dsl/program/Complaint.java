package org.mg.dsl.program;

import org.mg.dsl.source.Span;

/** What a failed assertion says. Its holes are filled, in order, from the first place at which it fails. */
public record Complaint(Template headline, Template detail) {
    /** Both lines. */
    public Template at(Span site) {
        return headline.plus("\n  at " + site + ": ").plus(detail);
    }
}
