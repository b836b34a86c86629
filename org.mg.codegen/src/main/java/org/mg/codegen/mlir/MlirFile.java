package org.mg.codegen.mlir;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.mlir.read.ProgramReader;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.codegen.mlir.syntax.MlirModule;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.Parser;
import org.mg.codegen.mlir.syntax.Printer;
import org.mg.codegen.mlir.write.Dialect;
import org.mg.codegen.mlir.write.ProgramWriter;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnosed;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** A {@code .mlir} file, parsed and verified. With errors, only the diagnostics mean anything. */
public record MlirFile(
        SourceFile file, MlirModule document, Program program, List<Program.Export> defs, List<Diagnostic> diagnostics)
        implements Diagnosed {
    public static boolean isMlir(SourceFile file) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(".mlir");
    }

    /** Deep text needs a {@link org.mg.dsl.util.DeepStack}. */
    public static MlirFile read(SourceFile file, boolean strictFp) {
        try {
            MlirModule document = Parser.parse(file);
            ProgramReader.Result result = ProgramReader.read(document, strictFp);
            return new MlirFile(file, document, result.program(), result.defs(), result.diagnostics());
        } catch (MlirException e) {
            return new MlirFile(
                    file,
                    new MlirModule(List.of(), List.of(), ElementType.F64),
                    new Program(List.of(), Optional.empty()),
                    List.of(),
                    List.of(e.diagnostic()));
        }
    }

    public static Listing print(Program program, Dialect dialect, boolean keepsLocations) {
        List<MlirOp> functions = ProgramWriter.write(program, dialect, _ -> Optional.empty());
        return Printer.print(functions, List.of(), keepsLocations);
    }

    /** The operations as they were written. */
    public String text(boolean keepsLocations) {
        return Printer.print(document.functions(), document.locationAliases(), keepsLocations)
                .text();
    }

    /** What passes have made of this file's program. Each operation has the location of the one that it came from. */
    public String text(Program changed, boolean keepsLocations) {
        Map<Span, String> locations = new HashMap<>();
        document.functions().stream()
                .flatMap(MlirOp::walk)
                .forEach(op -> op.location().ifPresent(location -> locations.put(op.span(), location)));
        List<MlirOp> functions =
                ProgramWriter.write(changed, Dialect.MG, span -> Optional.ofNullable(locations.get(span)));
        return Printer.print(functions, document.locationAliases(), keepsLocations)
                .text();
    }

    public Set<Path> loadedFiles() {
        Set<Path> files = new HashSet<>();
        for (Func function : program.functions()) {
            function.body().walk(op -> {
                if (op.kind() instanceof OpKind.Load load) {
                    files.add(file.directory().resolve(load.path()).toAbsolutePath());
                }
            });
        }
        return files;
    }
}
