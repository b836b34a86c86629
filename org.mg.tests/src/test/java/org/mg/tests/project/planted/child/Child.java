package org.mg.tests.project.planted.child;

import org.mg.tests.project.planted.Parent;

/** The other half of the cycle that starts at {@link Parent}. */
public record Child(Parent parent) {}
