package org.mg.codegen.driver;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.codegen.translate.Translator;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Signature;
import org.mg.dsl.program.TypedDef;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnosed;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** What the compiler starts from: a checked {@code .mg} file, or a verified {@code .mlir} file. */
public sealed interface Input extends Diagnosed {
    /** Reads the file as its name says, for compiling with the default options. */
    static Input of(SourceFile file) {
        return MlirFile.isMlir(file)
                ? new Mlir(MlirFile.read(file, /* strictFp= */ false))
                : new Source(FrontEnd.get().checkForCompiling(FrontEnd.get().parse(file)));
    }

    ElementType precision();

    /** The same in this precision. MLIR has only the one that its types say. */
    Optional<Input> in(ElementType precision);

    /** The defs that can be called from outside, in the order of the text. */
    List<Signature> exports();

    List<Parameter> parameters();

    /** The imports and data files. */
    Set<Path> dependencies();

    /** The first IR. The file must have no errors. */
    Program translate(Entries entries, Options options);

    record Source(CheckedProgram program) implements Input {
        @Override
        public ElementType precision() {
            return program.precision();
        }

        @Override
        public Optional<Input> in(ElementType precision) {
            return Optional.of(new Source(program.with(precision)));
        }

        @Override
        public SourceFile file() {
            return program.file();
        }

        @Override
        public List<Diagnostic> diagnostics() {
            return program.diagnostics();
        }

        @Override
        public List<Signature> exports() {
            return Each.map(program.exports(), TypedDef::signature);
        }

        @Override
        public List<Parameter> parameters() {
            return program.parameters();
        }

        @Override
        public Set<Path> dependencies() {
            return program.inputs();
        }

        @Override
        public Program translate(Entries entries, Options options) {
            Translator translator = new Translator(
                    precision(), options.strictFp(), options.passes().mapsTables());
            return new Program(
                    program.exports().stream()
                            .filter(def -> entries.defs().test(def.definition().name()))
                            .map(translator::export)
                            .toList(),
                    entries.topLevel() ? Optional.of(translator.function(program.main())) : Optional.empty());
        }
    }

    record Mlir(MlirFile mlir) implements Input {
        @Override
        public ElementType precision() {
            return mlir.document().precision();
        }

        @Override
        public Optional<Input> in(ElementType precision) {
            return precision == precision() ? Optional.of(this) : Optional.empty();
        }

        @Override
        public SourceFile file() {
            return mlir.file();
        }

        @Override
        public List<Diagnostic> diagnostics() {
            return mlir.diagnostics();
        }

        @Override
        public List<Signature> exports() {
            return Each.map(mlir.defs(), Program.Export::signature);
        }

        @Override
        public List<Parameter> parameters() {
            Set<Parameter> found = new LinkedHashSet<>();
            mlir.program()
                    .functions()
                    .forEach(function -> function.body().walk(op -> {
                        if (op.kind() instanceof OpKind.Setting(Parameter parameter)) {
                            found.add(parameter);
                        }
                    }));
            return List.copyOf(found);
        }

        @Override
        public Set<Path> dependencies() {
            return mlir.loadedFiles();
        }

        /** The IR was made when the file was read, so the options have had their effect there. */
        @Override
        public Program translate(Entries entries, Options options) {
            Optional<Func> main = mlir.program().main();
            if (entries.equals(Entries.TOP_LEVEL) && main.isEmpty()) {
                throw new MlirException(
                        Problem.UNKNOWN_FUNCTION, new Span(file(), 0, 0), "there is no func.func @main() to run");
            }
            return new Program(
                    mlir.defs().stream()
                            .filter(def -> entries.defs().test(def.function().name()))
                            .toList(),
                    main.filter(_ -> entries.topLevel()));
        }
    }
}
