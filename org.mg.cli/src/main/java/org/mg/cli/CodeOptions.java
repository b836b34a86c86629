package org.mg.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.backend.cpu.Tuning;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.Llvm;
import org.mg.dsl.shape.ElementType;
import picocli.CommandLine.Option;

/** The flags that shape the generated code. */
final class CodeOptions {
    @Option(names = "-O", paramLabel = "LEVEL", description = "How hard LLVM optimises: -O0 to -O3 (default).")
    int optimization = 3;

    @Option(
            names = "--precision",
            paramLabel = "TYPE",
            description = "The type of all elements, f32 or f64, whatever the file says.")
    @Nullable
    ElementType precision;

    @Option(names = "--strict-fp", description = "Sum in ascending order, with no fused multiply-add.")
    boolean strictFp;

    @Option(names = "--no-fuse", description = "Run each operation as a kernel of its own.")
    boolean noFuse;

    @Option(names = "--no-fold", description = "Compute no tensor while compiling.")
    boolean noFold;

    @Option(
            names = "--tile",
            paramLabel = "N",
            description = "Cut the CPU's parallel loops into tiles of N points along each.")
    @Nullable
    Integer tile;

    @Option(
            names = "--unroll",
            paramLabel = "N|full",
            description = "Write out N steps of the CPU's innermost loops, up to 64.")
    String unroll = "1";

    @Option(
            names = "--cpu",
            paramLabel = "NAME",
            description = "The CPU, as LLVM names it, such as x86-64-v3 (default: this machine).")
    String cpu = "native";

    @Option(
            names = "--target",
            paramLabel = "PLATFORM",
            description = "x86_64-linux, aarch64-linux, x86_64-windows or aarch64-macos (default: this machine).")
    Platform platform = Platform.host();

    Options options(Gpu gpu, boolean verifies) {
        if (optimization < 0 || optimization > 3) {
            throw Exit.usage("-O takes 0 to 3, not " + optimization);
        }
        return new Options(optimization, strictFp, !noFuse, !noFold, verifies, chosenCpu(), gpu).withTuning(tuning());
    }

    private Cpu chosenCpu() {
        return switch (cpu) {
            case "native" -> platform == Platform.host() ? Cpu.host() : Cpu.usual(platform);
            case "generic" -> platform.cpus().getFirst();
            default ->
                Llvm.installed()
                        .cpuNamed(platform, cpu)
                        .orElseThrow(() -> Exit.usage("unknown CPU '" + cpu + "'; try "
                                + (platform.isArm() ? "armv8-a" : "x86-64, x86-64-v3 (AVX2) or x86-64-v4 (AVX-512)")));
        };
    }

    Input inPrecision(Input program) {
        return precision == null
                ? program
                : program.in(precision)
                        .orElseThrow(
                                () -> Exit.usage("--precision cannot change the types of an MLIR file, and those of "
                                        + program.file().name() + " are " + program.precision()));
    }

    private Tuning tuning() {
        if (tile != null && tile < 1) {
            throw Exit.usage("--tile takes 1 or more, not " + tile);
        }
        int steps = unroll.equalsIgnoreCase("full") ? Tuning.MAX_UNROLL : requireNonNullElse(Ints.tryParse(unroll), 0);
        if (steps < 1 || steps > Tuning.MAX_UNROLL) {
            throw Exit.usage("--unroll takes 1 to " + Tuning.MAX_UNROLL + " or full, not " + unroll);
        }
        return new Tuning(tile == null ? OptionalInt.empty() : OptionalInt.of(tile), steps);
    }
}
