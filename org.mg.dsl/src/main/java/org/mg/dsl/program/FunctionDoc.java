package org.mg.dsl.program;

/** How a function presents itself. */
public record FunctionDoc(String name, String signature, String text) {}
