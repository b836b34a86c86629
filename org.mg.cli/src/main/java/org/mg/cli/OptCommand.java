package org.mg.cli;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pass;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.ir.Program;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.mlir.MlirFile;
import org.mg.dsl.source.SourceFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "opt",
        description = "Read and verify a .mlir file, run passes on it, and print it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc opt model.mlir -g                      # verify, and keep each loc(...)",
            "  mgc opt model.mlir --passes simplify,fuse  # print fused linalg.generic ops"
        },
        sortOptions = false)
final class OptCommand extends TextCommands.TextCommand {
    /** Fusion works on kernels, so it makes them first. */
    enum Choice {
        SIMPLIFY(Pass.SIMPLIFY),
        DCE(Pass.DCE),
        STRUCTURE(Pass.STRUCTURE),
        FUSE(Pass.STRUCTURE, Pass.FUSE),
        FUSE_ROWS(Pass.STRUCTURE, Pass.FUSE_ROWS);

        private final ImmutableList<Pass> passes;

        Choice(Pass... passes) {
            this.passes = ImmutableList.copyOf(passes);
        }

        @Override
        public String toString() {
            return passes.getLast().toString();
        }
    }

    @Option(
            names = "--passes",
            paramLabel = "PASS",
            split = ",",
            description = "In this order; any of ${COMPLETION-CANDIDATES}.")
    List<Choice> passes = new ArrayList<>();

    OptCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void execute() {
        Options options = options(Gpu.SM_80);
        SourceFile source = read(file);
        if (!MlirFile.isMlir(source)) {
            throw Exit.usage("opt takes a .mlir file, such as 'mgc mlir' writes, not " + file);
        }
        Input.Mlir input = (Input.Mlir) check(source);
        console().report(input.diagnostics());
        MlirFile mlir = input.mlir();
        List<Pass> chosen =
                passes.stream().flatMap(choice -> choice.passes.stream()).toList();
        Program program =
                new Pipeline(input, Entries.BOTH, options, timings).run(chosen, mlir.program(), options.cpu());
        show(passes.isEmpty() ? mlir.text(keepsLocations) : mlir.text(program, keepsLocations));
    }
}
