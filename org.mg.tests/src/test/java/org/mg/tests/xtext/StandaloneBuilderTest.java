package org.mg.tests.xtext;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import org.eclipse.xtext.builder.standalone.ILanguageConfiguration;
import org.eclipse.xtext.builder.standalone.LanguageAccessFactory;
import org.eclipse.xtext.builder.standalone.StandaloneBuilder;
import org.eclipse.xtext.builder.standalone.StandaloneBuilderModule;
import org.eclipse.xtext.generator.OutputConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.FrontEnd;

/** Builds a project with Xtext's own standalone builder, which is what {@code xtext-maven-plugin} runs. */
@Tag("slow")
class StandaloneBuilderTest {
    /** A host. As a program, it builds the project that its argument names. */
    static final class Host implements ILanguageConfiguration {
        public static void main(String[] arguments) {
            StandaloneBuilder builder = builder(Path.of(arguments[0]));
            // The process's own front end starts after the host's, and must not take the language from it.
            FrontEnd.get();
            builder.launch();
        }

        static StandaloneBuilder builder(Path project) {
            StandaloneBuilder builder =
                    Guice.createInjector(new StandaloneBuilderModule()).getInstance(StandaloneBuilder.class);
            builder.setLanguages(
                    new LanguageAccessFactory().createLanguageAccess(List.of(new Host()), Host.class.getClassLoader()));
            builder.setBaseDir(project.toString());
            builder.setSourceDirs(List.of(project.resolve("src").toString()));
            builder.setClassPathEntries(List.of());
            builder.setTempDir(project.resolve("state").toFile());
            builder.setIncrementalBuild(true);
            return builder;
        }

        @Override
        public String getSetup() {
            return "org.mg.codegen.xtext.MgSetup";
        }

        @Override
        public Set<OutputConfiguration> getOutputConfigurations() {
            return Set.of();
        }

        @Override
        public boolean isJavaSupport() {
            return false;
        }
    }

    @TempDir
    private Path project;

    private void write(String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(project.resolve("src")).resolve(name), text);
    }

    @Test
    void aChangeRebuildsTheFilesThatImportItAndNoOthers() throws IOException {
        write("ops.mg", "def step(a) = a + a");
        write("net.mg", "import \"ops.mg\"\ndef f(a: tensor[n]) = step(a)");
        write("other.mg", "print [1]");
        Path generated = project.resolve("src-gen/src");
        assertThat(Host.builder(project).launch()).isTrue();
        assertThat(generated.resolve("net.ll")).content().contains("@mg_net_f(");
        assertThat(generated.resolve("net.ptx")).content().doesNotContain("sqrt");

        Path other = Files.setLastModifiedTime(generated.resolve("other.ll"), FileTime.fromMillis(0));
        write("ops.mg", "def step(a) = sqrt(a)");
        assertThat(Host.builder(project).launch()).isTrue();
        assertThat(generated.resolve("net.ptx")).content().contains("sqrt");
        assertThat(Files.getLastModifiedTime(other).toMillis()).isZero();
    }

    @Test
    void aShapeErrorFailsTheBuild() throws IOException {
        write("net.mg", "print [1, 2] + [1, 2, 3]");
        assertThat(Host.builder(project).launch()).isFalse();
        assertThat(project.resolve("src-gen")).doesNotExist();
    }

    @Test
    void aProgramThatGrowsTooLargeIsRefusedAtItsPlace() throws Exception {
        write("big.mg", "let x = [1]\nlet y = tanh(x * x) * exp(x)\n" + "let y = grad(y, x)\n".repeat(40) + "print y");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process host = new ProcessBuilder(
                        java,
                        "-Xmx100m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName(),
                        project.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(host.getInputStream().readAllBytes(), UTF_8))
                .containsPattern("big.mg:\\d+:9: the program is past the limit of [\\d,]+ operations");
        assertThat(host.waitFor()).isNotZero();
    }
}
