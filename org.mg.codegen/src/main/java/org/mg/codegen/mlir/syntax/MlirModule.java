package org.mg.codegen.mlir.syntax;

import java.util.List;
import org.mg.dsl.shape.ElementType;

/**
 * A whole file.
 *
 * @param locationAliases the lines that define them, such as {@code #loc1 = loc("a.mg":1:1)}
 */
public record MlirModule(List<MlirOp> functions, List<String> locationAliases, ElementType precision) {}
