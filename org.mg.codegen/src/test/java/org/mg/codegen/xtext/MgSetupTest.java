package org.mg.codegen.xtext;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Injector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.FutureTask;
import org.eclipse.emf.common.util.Diagnostic;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.xtext.ISetup;
import org.eclipse.xtext.generator.GeneratorContext;
import org.eclipse.xtext.generator.GeneratorDelegate;
import org.eclipse.xtext.generator.InMemoryFileSystemAccess;
import org.eclipse.xtext.generator.JavaIoFileSystemAccess;
import org.eclipse.xtext.resource.IResourceServiceProvider;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.eclipse.xtext.validation.Issue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The language as a host sees it: through Xtext's and EMF's interfaces alone. */
class MgSetupTest {
    private static final Injector INJECTOR =
            ServiceLoader.load(ISetup.class).findFirst().orElseThrow().createInjectorAndDoEMFRegistration();

    private final XtextResourceSet resources = INJECTOR.getInstance(XtextResourceSet.class);

    @TempDir
    private Path folder;

    private URI write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return URI.createFileURI(Files.writeString(file, text).toString());
    }

    private XtextResource load(String name, String text) throws IOException {
        return (XtextResource) resources.getResource(write(name, text), true);
    }

    private static IResourceServiceProvider services(Resource resource) {
        return IResourceServiceProvider.Registry.INSTANCE.getResourceServiceProvider(resource.getURI());
    }

    private static List<Issue> validate(Resource resource) {
        return services(resource).getResourceValidator().validate(resource, CheckMode.ALL, CancelIndicator.NullImpl);
    }

    private static List<String> issues(Resource resource) {
        return validate(resource).stream()
                .map(issue -> "%s %s %d:%d-%d:%d"
                        .formatted(
                                issue.getSeverity(),
                                issue.getCode(),
                                issue.getLineNumber(),
                                issue.getColumn(),
                                issue.getLineNumberEnd(),
                                issue.getColumnEnd()))
                .toList();
    }

    private void generate(Resource resource, String output) {
        JavaIoFileSystemAccess files = INJECTOR.getInstance(JavaIoFileSystemAccess.class);
        files.setOutputPath(folder.resolve(output).toString());
        services(resource).get(GeneratorDelegate.class).generate(resource, files, new GeneratorContext());
    }

    @Test
    void aShapeErrorHasItsCodeItsPlaceAndItsRelatedPlaces() throws IOException {
        Resource resource = load("a.mg", "let a = [[1, 2]]\r\nprint a @ a\r\n");
        assertThat(issues(resource)).containsExactly("ERROR matmul-shapes 2:7-2:12");

        Issue issue = validate(resource).getFirst();
        assertThat(issue.getMessage()).contains("1x2");
        assertThat(issue.getUriToProblem().trimFragment()).isEqualTo(resource.getURI());
        assertThat(List.of(issue.getOffset(), issue.getLength())).containsExactly(24, 5);
        Path file = folder.resolve("a.mg");
        assertThat(issue.getData()).containsExactly(file + ":2:7-2:8: 1x2", file + ":2:11-2:12: 1x2");
    }

    @Test
    void aWarningStaysAWarning() throws IOException {
        assertThat(issues(load("a.mg", "def f(a) {\n  let b = a\n  return a\n}\nprint f([1])")))
                .containsExactly("WARNING unused-name 2:7-2:8");
    }

    @Test
    void aSyntaxErrorIsReportedOnceAndHidesNoOtherError() throws IOException {
        Resource resource = load("a.mg", "let a = * 2 *\nprint missing\n");
        assertThat(resource.getErrors()).hasSize(1);
        assertThat(issues(resource)).containsExactly("ERROR syntax 1:9-1:10", "ERROR unknown-name 2:7-2:14");
        assertThat(validate(resource)).map(Issue::isSyntaxError).containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"print (", "def f(a) {", "}", "$", "print \"a"})
    void anUnfinishedFileHasASyntaxError(String text) throws IOException {
        assertThat(validate(load("a.mg", text)))
                .filteredOn(Issue::isSyntaxError)
                .hasSize(1);
    }

    @Test
    void anEmptyFileIsValid() throws IOException {
        assertThat(issues(load("a.mg", ""))).isEmpty();
    }

    @Test
    void anEditIsCheckedWhateverTheFilesEncoding() throws IOException {
        Path file = Files.writeString(folder.resolve("a.mg"), "\uFEFFlet a = [[1, 2]]\nprint a @ a\n", UTF_16LE);
        var resource = (XtextResource) resources.getResource(URI.createFileURI(file.toString()), true);
        assertThat(issues(resource)).hasSize(1);
        resource.update(25, 1, "*");
        assertThat(issues(resource)).isEmpty();
    }

    @Test
    void anImportSeesTheUnsavedTextOfTheResourceSet() throws IOException {
        XtextResource library = load("lib/ops.mg", "def twice(a) = a + a");
        Resource main = load("main.mg", "import \"lib/ops.mg\"\nprint twice([1])");
        assertThat(issues(main)).isEmpty();
        library.reparse("def thrice(a) = 3 * a");
        assertThat(issues(main)).contains("ERROR unknown-function 2:7-2:12");
        library.unload();
        assertThat(issues(main)).isEmpty();
    }

    @Test
    void plainEmfLoadsAndValidatesToo() throws IOException {
        Resource resource = new ResourceSetImpl().getResource(write("a.mg", "print missing"), true);
        assertThat(Diagnostician.INSTANCE
                        .validate(resource.getContents().getFirst())
                        .getChildren())
                .map(Diagnostic::getMessage)
                .singleElement()
                .asString()
                .contains("missing");
    }

    @Test
    void savingIsRefusedAndLeavesTheFile() throws IOException {
        Resource resource = load("a.mg", "print 1");
        assertThatThrownBy(() -> resource.save(Map.of())).hasMessageContaining("read-only");
        assertThat(folder.resolve("a.mg")).hasContent("print 1");
    }

    @Test
    void sourcesOfOneNameGetTheirOwnLlvmIrAndPtx() throws IOException {
        Map<String, String> outputs = Map.of("p/net.mg", "net", "p/a b/net.mg", "a b/net", "net.mg", "__/net");
        for (String source : outputs.keySet()) {
            generate(load(source, "def f%d(a: tensor[n]) = a + a".formatted(source.length())), "p/src-gen");
        }
        outputs.forEach((source, output) -> {
            Path generated = folder.resolve("p/src-gen");
            assertThat(generated.resolve(output + ".ll")).content().contains("@mg_net_f" + source.length() + "(");
            assertThat(generated.resolve(output + ".ptx"))
                    .content()
                    .contains(".entry f" + source.length() + "_kernel_0");
        });
    }

    @Test
    void neitherTheSourceNorTheOutputNeedsADisk() throws IOException {
        Resource resource = resources.createResource(URI.createURI("memory:/models/net.mg"));
        resource.load(new ByteArrayInputStream("print [1]".getBytes(UTF_8)), Map.of());
        var files = new InMemoryFileSystemAccess();
        services(resource).get(GeneratorDelegate.class).generate(resource, files, new GeneratorContext());
        assertThat(files.getTextFiles())
                .containsOnlyKeys("DEFAULT_OUTPUTmodels/net.ll", "DEFAULT_OUTPUTmodels/net.ptx");
    }

    @Test
    void aSourceWithErrorsGeneratesNothing() throws IOException {
        generate(load("a.mg", "print missing"), "src-gen");
        assertThat(folder.resolve("src-gen")).doesNotExist();
    }

    @Test
    void aMissingToolIsNamedAndNothingIsWritten() throws IOException {
        Resource resource = load("a.mg", "def twice(a: tensor[n]) = a + a");
        String installed = System.setProperty("mg.llvm", folder.toString());
        try {
            assertThatThrownBy(() -> generate(resource, "src-gen")).hasMessageContainingAll("a.mg", "clang");
        } finally {
            System.setProperty("mg.llvm", installed);
        }
        assertThat(folder.resolve("src-gen")).doesNotExist();
    }

    @Test
    void aDeepProgramFitsASmallStack() throws Exception {
        var host = new FutureTask<>(() -> {
            XtextResource resource =
                    load("a.mg", "def f(a: tensor[n]) = " + "(a + ".repeat(990) + "a" + ")".repeat(990));
            resource.update(0, 0, "\n");
            List<String> issues = issues(resource);
            generate(resource, "src-gen");
            resource.unload();
            return issues;
        });
        Thread.ofPlatform().stackSize(256 << 10).start(host);
        assertThat(host.get()).isEmpty();
        assertThat(folder.resolve("src-gen/a.ptx")).isNotEmptyFile();
    }

    @Test
    void aProgramThatIsTooDeepIsAnIssue() throws IOException {
        assertThat(validate(load("a.mg", "print " + "(".repeat(5000) + "1" + ")".repeat(5000))))
                .map(Issue::getCode)
                .containsExactly("limit");
    }
}
