package org.mg.tests.gpucheck;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;

/** Compiles the GPU check's programs, each as an executable and as the library that {@code mgc run} would load. */
record Packer(Path folder, Options options) {
    private static final LibraryBuilder BUILDER = new LibraryBuilder(Optional.empty(), Optional.empty());

    /** The arguments are the folder, whose {@code programs} has the cases, and the architecture. */
    public static void main(String[] arguments) throws IOException, UnreadableFileException {
        Optional<Gpu> gpu = Arrays.stream(Gpu.values())
                .filter(each -> each.toString().equals(arguments[1]))
                .findFirst();
        if (gpu.isEmpty()) {
            System.err.println("the architecture is one of " + Arrays.toString(Gpu.values()) + ", not " + arguments[1]);
            System.exit(2);
        }
        new Packer(
                        Path.of(arguments[0]),
                        new Options(3, false, true, false, false, Cpu.host().plainest(), gpu.get()))
                .pack();
    }

    private void pack() throws IOException, UnreadableFileException {

        for (Case each : Case.under(folder.resolve("programs"))) {
            Pipeline pipeline = pipeline(SourceFile.read(each.file(".mg")));
            Files.write(
                    each.file(".exe"), BUILDER.executable(pipeline.libraries().gpuExecutable()));
            library(pipeline, each.file(".so"));
        }
        for (Product product :
                Stream.concat(Stream.of(Product.SMALL), Product.LARGE.stream()).toList()) {
            library(pipeline(SourceFile.of(Path.of("product.mg"), product.source())), product.library(folder));
        }
    }

    private Pipeline pipeline(SourceFile source) {
        return new Pipeline(FrontEnd.get().check(source), Entries.TOP_LEVEL, options);
    }

    private static void library(Pipeline pipeline, Path target) {
        BUILDER.with(pipeline.libraries().gpu(Placement.GPU), built -> {
            try {
                return Files.copy(built, target);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
