package org.mg.codegen.xtext;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.eclipse.xtext.generator.GeneratorContext;
import org.eclipse.xtext.generator.InMemoryFileSystemAccess;
import org.junit.jupiter.api.Test;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;

class MgGeneratorTest {
    private static Map<String, CharSequence> generate(String source) {
        InMemoryFileSystemAccess files = new InMemoryFileSystemAccess();
        new MgGenerator()
                .doGenerate(
                        FrontEnd.get().resource(SourceFile.of(Path.of("dir/net.mg"), source)),
                        files,
                        new GeneratorContext());
        return files.getTextFiles();
    }

    @Test
    void writesLlvmIrAndPtxByDefault() {
        Map<String, CharSequence> files = generate("def twice(a: tensor[n]) = a + a");
        assertThat(files.get("DEFAULT_OUTPUTnet.ll")).contains("define i32 @mg_net_twice(");
        assertThat(files.get("DEFAULT_OUTPUTnet.ptx")).contains(".target sm_80", ".entry twice_kernel_0");
    }

    @Test
    void writesNothingForASourceWithErrors() {
        assertThat(generate("print missing")).isEmpty();
    }
}
