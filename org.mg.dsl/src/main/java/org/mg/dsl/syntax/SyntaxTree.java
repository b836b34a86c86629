package org.mg.dsl.syntax;

import java.util.List;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;

/**
 * A parsed file: its statements, and at most one syntax error for each.
 *
 * @param isBalanced whether the whole text was read, and every block in it is closed
 */
public record SyntaxTree(SourceFile file, List<Stmt> statements, List<Diagnostic> errors, boolean isBalanced) {}
