package org.mg.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.library.NativeLibrary;

/** Builds and runs code in ways that the command line does not offer. */
public final class Direct {
    private Direct() {}

    public static Pipeline pipeline(String source, Options options) {
        return new Pipeline(
                FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source)), Entries.TOP_LEVEL, options);
    }

    public static Run run(LibrarySource source) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        run(source, out);
        return new Run(0, out.toString(UTF_8), "");
    }

    public static void run(LibrarySource source, OutputStream out) {
        try (NativeLibrary library =
                        new LibraryBuilder(Optional.empty(), Optional.empty()).with(source, NativeLibrary::new);
                NativeRuntime runtime =
                        new NativeRuntime(library, new NativeRuntime.Settings(0, PrintFormat.JSON, Path.of(""), out))) {
            runtime.runProgram();
        }
    }
}
