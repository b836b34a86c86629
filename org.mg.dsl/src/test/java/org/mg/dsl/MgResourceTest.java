package org.mg.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.common.util.URI;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.eclipse.xtext.validation.IResourceValidator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.model.Let;
import org.mg.dsl.model.Program;

/** The language as any Xtext host sees it. */
class MgResourceTest {
    @Test
    void xtextLoadsValidatesAndUpdatesAFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.mg"), "\uFEFFlet a = [[1, 2]]\nprint a @ a\n", StandardCharsets.UTF_16LE);
        XtextResource resource = (XtextResource) FrontEnd.injector()
                .getInstance(XtextResourceSet.class)
                .getResource(URI.createFileURI(file.toString()), true);

        Let let = (Let)
                ((Program) resource.getContents().getFirst()).getStatements().getFirst();
        assertThat(let.getBindings().getFirst().getName().getText()).isEqualTo("a");
        assertThat(issues(resource)).containsExactly("2:7 matmul-shapes");

        resource.update(25, 1, "*");
        assertThat(issues(resource)).isEmpty();
    }

    private static List<String> issues(XtextResource resource) {
        return FrontEnd.injector()
                .getInstance(IResourceValidator.class)
                .validate(resource, CheckMode.ALL, CancelIndicator.NullImpl)
                .stream()
                .map(issue -> issue.getLineNumber() + ":" + issue.getColumn() + " " + issue.getCode())
                .toList();
    }
}
