package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.mg.codegen.backend.cpu.Tuning;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.backend.kernel.IndexBits;
import org.mg.codegen.backend.kernel.KernelAbi;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.shape.ElementType;

/**
 * One way to compile and run a program.
 *
 * @param threads of a second run on the CPU, which must give the bits of the first, on one thread
 * @param detour the stage at which the program is printed as MLIR, and read back
 */
record Setup(Placement placement, Options options, int threads, Optional<Stage> detour, ElementType precision) {
    Setup(Placement placement, Options options, int threads) {
        this(placement, options, threads, Optional.empty(), ElementType.F64);
    }

    /** Without folding, which would leave the kernels little to do. */
    static Setup of(long seed, boolean isLarge) {
        Dice dice = new Dice(~seed);
        Cpu host = Cpu.host();
        // LLVM splits vectors that are too wide for this machine, so the widest kernels can run anywhere.
        Cpu cpu = dice.oneOf(
                Cpu.host().plainest(),
                new Cpu(host.platform(), host.level(), 4, 16, host.hasFusedMultiplyAdd()),
                new Cpu(host.platform(), host.level(), 8, 32, host.hasFusedMultiplyAdd()));
        // LLVM's optimiser takes several times as long as all the rest.
        int optimization = dice.percent(8) ? dice.oneOf(1, 3) : 0;
        Options options = new Options(optimization, dice.percent(40), dice.percent(80), false, true, cpu, Gpu.SM_80);
        if (!isLarge && dice.percent(20)) {
            return new Setup(
                    dice.oneOf(Placement.SIMULATOR, Placement.GPU),
                    options.withKernels(
                            dice.oneOf(KernelAbi.BARE, KernelAbi.BARE, KernelAbi.DESCRIPTOR),
                            dice.percent(50) ? Optional.empty() : Optional.of(dice.oneOf(IndexBits.values()))),
                    1);
        }
        Tuning tuning = new Tuning(
                dice.percent(15) ? OptionalInt.of(dice.oneOf(1, 3, 8, 20)) : OptionalInt.empty(),
                dice.percent(10) ? dice.oneOf(2, 3) : 1);
        return new Setup(Placement.CPU, options.withTuning(tuning), dice.oneOf(2, 3, 7));
    }

    /** As users run a program, but for LLVM's optimiser. */
    static Setup folding() {
        return new Setup(Placement.CPU, new Options(0, false, true, true, true, Cpu.host(), Gpu.SM_80), 2);
    }

    Setup checkingNan() {
        return new Setup(placement, options.checkingNan(true), threads, detour, precision);
    }

    Setup through(Stage stage) {
        return new Setup(placement, options, threads, Optional.of(stage), precision);
    }

    Setup in(ElementType other) {
        return new Setup(placement, options, threads, detour, other);
    }

    /** After a detour, a failed check's second line names a place in the MLIR. */
    RunOutput comparable(RunOutput output) {
        return detour.isEmpty()
                ? output
                : new RunOutput(
                        output.printed(), output.failure().lines().findFirst().orElse(""));
    }

    /** As flags of {@code mgc run}, where there is one. */
    List<String> flags() {
        List<String> flags = new ArrayList<>();
        if (placement == Placement.CPU) {
            flags.add("--device cpu");
            flags.add("--cpu x86-64"
                    + (options.cpu().lanes() == 2 ? "" : options.cpu().lanes() == 4 ? "-v3" : "-v4"));
            flags.add("--threads " + threads);
            options.kernels().tuning().tile().ifPresent(tile -> flags.add("--tile " + tile));
            flags.add("--unroll " + options.kernels().tuning().unroll());
        } else {
            flags.add(placement == Placement.GPU ? "--device sim (with a GPU's memory pool)" : "--device sim");
            flags.add("--kernel-abi " + options.kernels().abi().name().toLowerCase(Locale.ROOT));
            options.kernels().indexBits().ifPresent(bits -> flags.add("--index-bits " + bits));
        }
        flags.add("-O" + options.optimization());
        flags.add("--precision " + precision);
        flags.add(options.strictFp() ? "--strict-fp" : "");
        flags.add(options.passes().fuses() ? "" : "--no-fuse");
        flags.add(options.passes().folds() ? "" : "--no-fold");
        flags.add(options.passes().checksNan() ? "--check-nan" : "");
        detour.ifPresent(stage -> flags.add("(through the text of " + stage + ")"));
        flags.removeIf(String::isEmpty);
        return flags;
    }

    @Override
    public String toString() {
        return String.join(" ", flags());
    }
}
