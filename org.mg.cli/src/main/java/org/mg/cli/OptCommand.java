package org.mg.cli;

import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.NamedPass;
import org.mg.codegen.Options;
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
    @Option(
            names = "--passes",
            paramLabel = "PASS",
            split = ",",
            description = "In this order; any of simplify, dce, structure, fuse and fuse-rows.")
    List<NamedPass> passes = new ArrayList<>();

    OptCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void execute() {
        Options options = options(Gpu.SM_80);
        SourceFile source = read(file);
        if (!MlirFile.isOne(source)) {
            throw Exit.usage("opt takes a .mlir file, such as 'mgc mlir' writes, not " + file);
        }
        MlirFile input = timings.measure("parse", () -> MlirFile.read(source, code.strictFp));
        console().report(requireNoErrors(input.outline()).diagnostics());
        Program program = input.program();
        for (NamedPass pass : passes) {
            Program before = program;
            program = timings.measure(pass.toString(), () -> pass.run(before, options));
        }
        show(passes.isEmpty() ? input.text(keepsLocations) : input.text(program, keepsLocations));
    }
}
