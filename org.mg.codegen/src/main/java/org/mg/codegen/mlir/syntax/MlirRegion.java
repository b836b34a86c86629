package org.mg.codegen.mlir.syntax;

import java.util.List;

/** A region of one block. */
public record MlirRegion(List<MlirValue> arguments, List<MlirOp> operations) {}
