package org.mg.codegen.backend.math;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Cpus;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Target;
import org.mg.codegen.toolchain.Llvm;
import org.mg.dsl.shape.ElementType;

/** What can be checked of targets that the host may not run. */
@ParameterizedClass
@EnumSource(ElementType.class)
class AssemblyTest {
    private static final Pattern CALL_OR_JUMP = Pattern.compile("(?m)^\\s+(?:callq|jmp)\\s+([^.\\s]\\S*)");

    private final ElementType element;

    AssemblyTest(ElementType element) {
        this.element = element;
    }

    static Stream<Cpu> cpus() {
        return Stream.of(Cpus.PORTABLE, Cpus.AVX2, Cpus.AVX512);
    }

    @ParameterizedTest
    @MethodSource("cpus")
    void cpuCodeCallsOnlyItsOwnHelpers(Cpu cpu) {
        String assembly = assembly(cpu, List.of(1, cpu.lanes(element)));
        assertThat(CALL_OR_JUMP.matcher(assembly).results().map(call -> call.group(1)))
                .allMatch(callee -> assembly.contains("\n" + callee + ":"));
    }

    @ParameterizedTest
    @CsvSource({"SM_70,6.0", "SM_80,7.0", "SM_120,8.7"})
    void ptxIsSelfContainedAndRoundsAsWritten(Gpu gpu, String version) {
        assertThat(assembly(gpu, List.of(1)))
                .contains(".version " + version, ".target " + gpu, ".entry map_pow_1", "mul.rn." + element)
                // Without a rounding mode, the assembler would be free to fuse these.
                .doesNotContain(".extern", "mul." + element, "add." + element, "sub." + element);
    }

    private String assembly(Target target, List<Integer> lanes) {
        return new String(Compiled.assemble(target, element, lanes, Llvm.Product.ASSEMBLY), UTF_8);
    }
}
