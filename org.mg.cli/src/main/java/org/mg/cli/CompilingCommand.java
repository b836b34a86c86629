package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.mlir.MlirFile;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.AtomicFiles;
import org.mg.dsl.util.CacheFolder;
import org.mg.dsl.util.FileIdentity;
import picocli.CommandLine.Parameters;

/** A command that compiles one file. */
abstract class CompilingCommand extends GeneratingCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The .mg or .mlir file.")
    Path file = Path.of("");

    /** The imports and data files of the program, once it is checked. */
    private Set<Path> inputs = Set.of();

    CompilingCommand(Mgc mgc) {
        super(mgc);
    }

    abstract void execute();

    boolean usesCache() {
        return true;
    }

    GivenParameters given() {
        return new GivenParameters(Map.of());
    }

    /** The checker is about to read an import or a data file. */
    void willRead(Path input) {}

    @Override
    public final int run() {
        execute();
        showTimings();
        return Exit.OK;
    }

    final Input check() {
        return check(read(file));
    }

    final Input check(SourceFile source) {
        Input program = parseAndCheck(source);
        if (program.hasErrors()) {
            console().report(program.errors());
            throw Exit.compileErrors();
        }
        inputs = program.dependencies();
        return code.inPrecision(program);
    }

    /** For a program that is going to run, now or later. */
    final Input checkAndWarn() {
        Input program = check();
        console().report(program.doubts());
        return program;
    }

    private Input parseAndCheck(SourceFile source) {
        if (MlirFile.isMlir(source)) {
            return new Input.Mlir(timings.measure("parse", () -> MlirFile.read(source, code.strictFp)));
        }
        FrontEnd frontEnd = timings.measure("start", FrontEnd::get);
        SyntaxTree tree = timings.measure("parse", () -> frontEnd.parse(source));
        return new Input.Source(timings.measure(
                "check",
                () -> frontEnd.checkForCompiling(
                        tree,
                        given().texts(),
                        this::willRead,
                        new TableCache(Optional.of(CacheFolder.ofUser(console().environment()))
                                .filter(_ -> usesCache())))));
    }

    static SourceFile read(Path path) {
        try {
            return SourceFile.read(path);
        } catch (UnreadableFileException e) {
            throw Exit.usage("cannot read " + path + ": " + e.reason());
        }
    }

    /** With {@code MGC_KEEP}, writes the stages that otherwise never become files. */
    final void keepStages(Pipeline pipeline, Stage... stages) {
        keepFolder().ifPresent(folder -> {
            for (Stage stage : stages) {
                write(
                        createFolder(folder)
                                .resolve(stage.fileName(pipeline.input().file())),
                        pipeline.listings().text(stage).getBytes(UTF_8));
            }
        });
    }

    static Path createFolder(Path folder) {
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw Exit.cannotWrite(folder, e);
        }
    }

    final void requireNotAnInput(Path output) {
        FileIdentity target = FileIdentity.of(output);
        if (target.equals(FileIdentity.of(file))) {
            throw Exit.usage("cannot write " + output + ": it is the source file");
        }
        if (inputs.stream().map(FileIdentity::of).anyMatch(target::equals)) {
            throw Exit.usage("cannot write " + output + ": the program imports or loads it");
        }
    }

    final void write(Path path, byte[] content) {
        requireNotAnInput(path);
        try {
            AtomicFiles.write(path, content);
        } catch (IOException e) {
            throw Exit.cannotWrite(path, e);
        }
    }
}
