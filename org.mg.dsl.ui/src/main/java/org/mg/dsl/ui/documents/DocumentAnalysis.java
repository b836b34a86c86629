package org.mg.dsl.ui.documents;

import java.util.List;
import org.eclipse.lsp4j.Diagnostic;

/** What the server found wrong with one version of a document. */
public record DocumentAnalysis(Snapshot snapshot, List<Diagnostic> diagnostics) {}
