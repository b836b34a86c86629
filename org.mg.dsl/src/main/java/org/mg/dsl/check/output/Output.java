package org.mg.dsl.check.output;

/** Where the checker's results go while it is in one def or top level. */
public record Output(Steps steps, Reporter reporter) {}
