package org.mg.codegen.mlir.syntax;

import java.util.List;

/** A region of one block. */
public record Region(List<Value> arguments, List<Operation> operations) {}
