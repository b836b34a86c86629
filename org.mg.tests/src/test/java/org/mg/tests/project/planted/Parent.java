package org.mg.tests.project.planted;

import org.mg.tests.project.planted.child.Child;

/** Half of a package cycle, which the architecture test must see. */
public record Parent(Child child) {}
