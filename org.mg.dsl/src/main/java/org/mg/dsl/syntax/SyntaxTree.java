package org.mg.dsl.syntax;

import java.util.List;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;

/** A parsed file: its statements, and at most one syntax error for each. */
public record SyntaxTree(SourceFile file, List<Stmt> statements, List<Diagnostic> errors) {}
