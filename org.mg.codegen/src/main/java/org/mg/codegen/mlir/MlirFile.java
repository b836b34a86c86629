package org.mg.codegen.mlir;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.mlir.read.ProgramReader;
import org.mg.codegen.mlir.syntax.Document;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.codegen.mlir.syntax.Operation;
import org.mg.codegen.mlir.syntax.Parser;
import org.mg.codegen.mlir.syntax.Printer;
import org.mg.codegen.mlir.write.Dialect;
import org.mg.codegen.mlir.write.ProgramWriter;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** A {@code .mlir} file, parsed and verified. With errors, only the diagnostics mean anything. */
public record MlirFile(
        SourceFile file, Document document, Program program, List<Program.Export> defs, List<Diagnostic> diagnostics) {
    public static boolean isOne(SourceFile file) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(".mlir");
    }

    /** Deep text needs a {@link org.mg.dsl.util.DeepStack}. */
    public static MlirFile read(SourceFile file, boolean strictFp) {
        try {
            Document document = Parser.parse(file);
            ProgramReader.Result result = ProgramReader.read(document, strictFp);
            return new MlirFile(file, document, result.program(), result.defs(), result.diagnostics());
        } catch (MlirException e) {
            return new MlirFile(
                    file,
                    new Document(List.of(), List.of()),
                    new Program(List.of(), Optional.empty()),
                    List.of(),
                    List.of(e.diagnostic()));
        }
    }

    /** The program behind an {@link #outline}, with its exports, its {@code @main}, or both. */
    public static Program program(CheckedProgram outline, boolean withExports, boolean withMain, boolean strictFp) {
        Program whole = read(outline.file(), strictFp).program;
        if (!withExports && whole.main().isEmpty()) {
            throw new MlirException(
                    Problem.UNKNOWN_FUNCTION, outline.main().span(), "there is no func.func @main() to run");
        }
        Set<String> wanted = Set.copyOf(withExports ? Each.map(outline.exports(), Definition::name) : List.of());
        return new Program(
                whole.exports().stream()
                        .filter(export -> wanted.contains(export.function().name()))
                        .toList(),
                whole.main().filter(_ -> withMain));
    }

    public static Listing print(Program program, Dialect dialect, boolean keepsLocations) {
        List<Operation> functions = ProgramWriter.write(program, dialect, _ -> Optional.empty());
        return Printer.print(new Document(functions, List.of()), keepsLocations);
    }

    /** The operations as they were written. */
    public String text(boolean keepsLocations) {
        return Printer.print(document, keepsLocations).text();
    }

    /** What passes have made of this file's program. Each operation has the location of the one that it came from. */
    public String text(Program changed, boolean keepsLocations) {
        Map<Span, String> locations = new HashMap<>();
        document.functions().stream()
                .flatMap(Operation::walk)
                .forEach(op -> op.location().ifPresent(location -> locations.put(op.span(), location)));
        List<Operation> functions =
                ProgramWriter.write(changed, Dialect.MG, span -> Optional.ofNullable(locations.get(span)));
        return Printer.print(new Document(functions, document.locationAliases()), keepsLocations)
                .text();
    }

    /** What commands ask of any checked file: its diagnostics and its signatures. The definitions have no steps. */
    public CheckedProgram outline() {
        Definition main = new Definition(
                "main", List.of(), List.of(), List.of(), List.of(), List.of(), ElementType.F64, new Span(file, 0, 0));
        return new CheckedProgram(
                file, main, Each.map(defs, MlirFile::signature), diagnostics, List.of(), loadedFiles());
    }

    private Set<Path> loadedFiles() {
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

    private static Definition signature(Program.Export export) {
        Func function = export.function();
        List<Variable> variables =
                variables(Each.concat(function.parameters(), function.body().yields()));
        List<Definition.Parameter> parameters = IntStream.range(
                        0, function.parameters().size())
                .mapToObj(i -> new Definition.Parameter(export.parameterNames().get(i), variables.get(i)))
                .toList();
        return new Definition(
                function.name(),
                function.head().sizes(),
                parameters,
                List.of(),
                function.sizeResults(),
                variables.subList(parameters.size(), variables.size()),
                ElementType.F64,
                function.head().span());
    }

    private static List<Variable> variables(List<Tensor> tensors) {
        return IntStream.range(0, tensors.size())
                .mapToObj(i -> new Variable(i, tensors.get(i).type()))
                .toList();
    }
}
