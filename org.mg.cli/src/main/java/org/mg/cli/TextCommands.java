package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Listings;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.mlir.write.Dialect;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The commands that show a stage of compilation.  */
final class TextCommands {
    private TextCommands() {}

    abstract static class TextCommand extends CompilingCommand {
        @Option(names = "-o", paramLabel = "FILE", description = "Write to this file instead of standard output.")
        @Nullable
        Path output;

        @Option(
                names = "-g",
                description = "Keep the source positions: loc(...) in MLIR, !dbg in LLVM IR, .loc in PTX and assembly.")
        boolean keepsLocations;

        TextCommand(Mgc mgc) {
            super(mgc);
        }

        final Listings listings(Options options) {
            return new Listings(new Pipeline(check(), Entries.BOTH, options, timings), keepsLocations);
        }

        final void show(Stage stage, Options options) {
            Listings listings = listings(options);
            keepStages(listings.pipeline(), Stage.MG, Stage.STRUCTURED, stage);
            show(listings.text(stage));
        }

        final void show(String text) {
            if (output == null) {
                console().print(text);
            } else {
                write(output, text.getBytes(UTF_8));
            }
        }
    }

    @Command(
            name = "llvm",
            description = "Print the LLVM IR of a program and its typed defs.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  mgc llvm model.mg --optimized -o model.ll",
                "  mgc llvm model.mg --device cuda            # the host program and its kernels"
            },
            sortOptions = false)
    static final class LlvmCommand extends TextCommand {
        @Option(names = "--optimized", description = "After LLVM's optimiser.")
        boolean optimized;

        @Mixin
        TargetOptions target = new TargetOptions();

        LlvmCommand(Mgc mgc) {
            super(mgc);
        }

        @Override
        void execute() {
            Options options = options(target.gpu());
            if (target.isCuda()) {
                show(listings(options).gpuLlvm(optimized));
            } else {
                show(optimized ? Stage.OPTIMIZED_LLVM : Stage.LLVM, options);
            }
        }
    }

    @Command(
            name = "ptx",
            description = "Print the GPU kernels of a program and its typed defs.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  mgc ptx model.mg --arch sm_90 -o model.ptx",
                "  mgc ptx model.mg -g                         # with source lines"
            },
            sortOptions = false)
    static final class PtxCommand extends TextCommand {
        @Option(names = "--arch", paramLabel = "ARCH", description = "sm_70 to sm_120 (default: sm_80).")
        Gpu arch = Gpu.SM_80;

        @Mixin
        KernelOptions kernels = new KernelOptions();

        PtxCommand(Mgc mgc) {
            super(mgc);
        }

        @Override
        void execute() {
            show(Stage.PTX, kernels.appliedTo(options(arch)));
        }
    }

    @Command(
            name = "mlir",
            description = "Print a program and its typed defs as MLIR.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  mgc mlir model.mg -o model.mlir     # which opt, run, llvm and ptx take",
                "  mgc mlir model.mg --dialect linalg  # for upstream MLIR's tools"
            },
            sortOptions = false)
    static final class MlirCommand extends TextCommand {
        @Option(
                names = "--dialect",
                paramLabel = "DIALECT",
                description = "mg (default), or linalg: only upstream's dialects, for a core program.")
        Dialect dialect = Dialect.MG;

        MlirCommand(Mgc mgc) {
            super(mgc);
        }

        @Override
        void execute() {
            Options options = options(Gpu.SM_80);
            if (dialect == Dialect.LINALG) {
                show(listings(options).linalg());
            } else {
                show(Stage.MLIR, options);
            }
        }
    }

    @Command(
            name = "ir",
            description = "Print one of the compiler's own stages.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  mgc ir model.mg --stage structured           # what was fused",
                "  mgc ir model.mg --stage asm --cpu x86-64-v4  # the AVX-512 code"
            },
            sortOptions = false)
    static final class IrCommand extends TextCommand {
        enum Choice {
            MG,
            STRUCTURED,
            LOOPS,
            GPU,
            ASM
        }

        @Option(names = "--stage", paramLabel = "STAGE", description = "mg (default), structured, loops, gpu or asm.")
        Choice stage = Choice.MG;

        IrCommand(Mgc mgc) {
            super(mgc);
        }

        @Override
        void execute() {
            show(Stage.valueOf(stage.name()), options(Gpu.SM_80));
        }
    }
}
