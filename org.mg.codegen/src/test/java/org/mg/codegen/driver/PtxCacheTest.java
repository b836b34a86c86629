package org.mg.codegen.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.backend.llvm.PtxCache;
import org.mg.codegen.backend.llvm.PtxLayout;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.Llvm;

class PtxCacheTest {
    private static final String SOURCE = """
        def wave(a: tensor[n]) = sin(a) + exp(a)
        def product(a: tensor[n x m], b: tensor[m x n]) = tanh(a @ b)
        def total(a: tensor[n]) = sum(cos(a) ** a)
        def rows(a: tensor[n x 64]) = softmax(a)
        """;

    private final PtxCache cache = new PtxCache();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\n\n# moved\n%s",
                "def first(a: tensor[n]) = log(a) / a\n%s",
                "%sprint uniform(1, 99) ** uniform(2, 99)"
            })
    void anEditedFileShowsWhatAFreshCompileDoes(String edit) {
        Pipelines.pipeline(SOURCE).listings().ptx(cache);
        Listings edited = Pipelines.pipeline(edit.formatted(SOURCE.replace("wave", "BB1")))
                .listings();

        assertThat(linkedCode(edited.ptx(cache))).isEqualTo(linkedCode(edited.of(Stage.PTX)));
    }

    @Test
    void onlyChangedKernelsAreCompiled() {
        assertThat(compiledKernels(SOURCE)).hasSize(5);
        assertThat(compiledKernels("# moved\n" + SOURCE.replace("wave", "ripple")))
                .isEmpty();
        assertThat(compiledKernels(SOURCE.replace("+ exp", "- exp"))).containsExactly("wave_kernel_0");
    }

    private List<String> compiledKernels(String source) {
        List<String> names = new ArrayList<>();
        cache.listing(Pipelines.pipeline(source).listings().gpuCode().device(), Gpu.SM_80, module -> {
            Pattern.compile("ptx_kernel void @(\\w+)")
                    .matcher(module.ir())
                    .results()
                    .forEach(kernel -> names.add(kernel.group(1)));
            return PtxLayout.of(new String(
                    Llvm.installed().compile(module.ir(), Gpu.SM_80, 3, Llvm.Product.ASSEMBLY),
                    StandardCharsets.UTF_8));
        });
        return names;
    }

    /** The module's variables, then each other line but comments, with the sources that an instruction is linked to. */
    private static List<String> linkedCode(Listing listing) {
        List<String> lines = listing.text().lines().toList();
        Stream<String> code = IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).matches("\\s*(//.*)?|\\.global.*"))
                .mapToObj(i -> lines.get(i).replaceFirst("\\s*//.*", "")
                        + listing.links().stream()
                                .filter(link -> link.firstLine() <= i && i <= link.lastLine())
                                .map(link -> link.source().start() + ":"
                                        + link.source().text())
                                .sorted()
                                .distinct()
                                .toList());
        return Stream.concat(lines.stream().filter(line -> line.startsWith(".global")), code)
                .toList();
    }
}
