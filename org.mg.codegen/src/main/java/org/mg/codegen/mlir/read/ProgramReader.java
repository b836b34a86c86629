package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.codegen.mlir.syntax.MlirModule;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.util.Each;

/** Verifies a file's operations as it turns them into the mg IR. It reports the first error of each function. */
public final class ProgramReader {
    /**
     * With errors, the program lacks the functions that have them.
     *
     * @param program exports every public function
     * @param defs the exports that a library can offer, since a typed def could be like them
     */
    public record Result(Program program, List<Program.Export> defs, List<Diagnostic> diagnostics) {}

    /** Ends a function whose callee has an error, which has been reported. */
    private static final class BrokenCallee extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final boolean strictFp;
    private final MlirType.Unranked printed;
    private final Map<String, MlirOp> declared = new LinkedHashMap<>();
    private final Map<String, Optional<Func>> finished = new HashMap<>();
    private final Set<String> started = new HashSet<>();
    private final Set<String> madeUpNames = new HashSet<>();
    private final Set<Func> savers = new HashSet<>();
    private final Map<String, Parameter> parameters = new HashMap<>();
    private final List<Program.Export> defs = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Set<List<Object>> warned = new HashSet<>();

    private ProgramReader(ElementType precision, boolean strictFp) {
        this.printed = new MlirType.Unranked(precision);
        this.strictFp = strictFp;
    }

    public static Result read(MlirModule document, boolean strictFp) {
        ProgramReader reader = new ProgramReader(document.precision(), strictFp);
        document.functions().forEach(reader::declare);
        Program program = reader.program();
        reader.diagnostics.sort(
                Comparator.comparingInt(diagnostic -> diagnostic.span().start()));
        return new Result(program, reader.defs, reader.diagnostics);
    }

    private void declare(MlirOp op) {
        try {
            if (!op.name().equals("func.func")) {
                throw op.error("must stand inside a func.func");
            }
            op.requireCounts(0, 0);
            if (op.has("sym_visibility") && !op.text("sym_visibility").matches("public|private|nested")) {
                throw op.error("must be public, private or nested");
            }
            Attribute.Signature signature = signature(op);
            if (op.region().isEmpty()
                    && !(op.text("sym_name").equals(printed.printer()) && signature.equals(printed.printerType()))) {
                throw op.error(
                        "has no body; only @" + printed.printer() + "(" + printed + ") may be declared without one");
            } else if (declared.putIfAbsent(op.text("sym_name"), op) != null) {
                throw op.error("defines @" + op.text("sym_name") + " a second time");
            }
        } catch (MlirException e) {
            diagnostics.add(e.diagnostic());
        }
    }

    static Attribute.Signature signature(MlirOp function) {
        return function.attribute("function_type", Attribute.Signature.class);
    }

    private Program program() {
        List<Program.Export> exports = new ArrayList<>();
        Optional<Func> main = Optional.empty();
        for (MlirOp op : declared.values()) {
            Optional<Func> function = op.region().flatMap(_ -> function(op));
            Attribute.Signature signature = signature(op);
            if (op.text("sym_name").equals("main") && signature.inputs().isEmpty()) {
                main = function;
            } else if (function.isPresent()
                    && !(op.has("sym_visibility") && op.text("sym_visibility").equals("private"))) {
                exports.add(new Program.Export(function.get(), arrangement(op, function.get())));
                if (isLikeADef(function.get(), signature)) {
                    defs.add(exports.getLast());
                }
            }
        }
        return new Program(exports, main);
    }

    private boolean isLikeADef(Func function, Attribute.Signature signature) {
        return !savers.contains(function)
                && !signature.results().isEmpty()
                && !Each.any(Each.concat(signature.inputs(), signature.results()), ValueTable::isInteger);
    }

    /** A def cannot save, and so neither can a library. */
    private void noteIfItSaves(Func function) {
        function.body().walk(op -> {
            if (op.kind() instanceof OpKind.Save
                    || (op.kind() instanceof OpKind.Call call && savers.contains(call.callee()))) {
                savers.add(function);
            }
        });
    }

    private static Arrangement arrangement(MlirOp op, Func function) {
        return Arrangement.ofTensors(
                Each.map(
                        ValueTable.others(op.regions().getFirst().arguments()),
                        argument -> argument.name().substring(1)),
                Each.map(function.parameters(), Tensor::shape),
                Each.map(function.body().yields(), Tensor::shape));
    }

    private Optional<Func> function(MlirOp op) {
        String name = op.text("sym_name");
        if (started.add(name)) {
            try {
                Func function = new FunctionReader(this, op).read();
                noteIfItSaves(function);
                finished.put(name, Optional.of(function));
            } catch (MlirException | LimitException e) {
                diagnostics.add(e.diagnostic());
            } catch (BrokenCallee _) {
                // One error is enough.
            }
            finished.putIfAbsent(name, Optional.empty());
        }
        return finished.getOrDefault(name, Optional.empty());
    }

    /** What the call leads to, or nothing for upstream's printing function. */
    Optional<Func> callee(MlirOp call) {
        String name = call.attribute("callee", Attribute.Reference.class).name();
        MlirOp target = declared.get(name);
        if (target == null) {
            throw new MlirException(Problem.UNKNOWN_FUNCTION, call.span(), "unknown function '@" + name + "'");
        }
        Attribute.Signature used =
                new Attribute.Signature(MlirValue.types(call.operands()), MlirValue.types(call.results()));
        if (!used.equals(signature(target))) {
            throw call.error("has the type " + used + ", which does not fit @" + name + " : " + signature(target));
        } else if (started.contains(name) && !finished.containsKey(name)) {
            throw call.error("makes @" + name + " recursive, which is not supported");
        }
        return target.region().map(_ -> function(target).orElseThrow(BrokenCallee::new));
    }

    /** A symbol may be any text, but generated code and headers need a name such as a def has. */
    String nameOf(MlirOp function) {
        String symbol = function.text("sym_name");
        String name = symbol.replaceAll("[^\\p{L}\\p{M}\\p{N}_]", "_").replaceFirst("^(?=\\d|$)", "f");
        while (!name.equals(symbol) && (declared.containsKey(name) || !madeUpNames.add(name))) {
            name += "_";
        }
        return name;
    }

    /** A param may be read in many places. */
    void declare(MlirOp op, Parameter parameter) {
        if (!parameters.computeIfAbsent(parameter.name(), _ -> parameter).equals(parameter)) {
            throw op.error("declares '" + parameter.name() + "' again, with another kind, default or comment");
        }
    }

    boolean declaresPrinter() {
        return declared.containsKey(printed.printer());
    }

    ElementType precision() {
        return printed.element();
    }

    boolean strictFp() {
        return strictFp;
    }

    void warn(MlirOp op, String message) {
        // The first region of an scf.while is read twice.
        if (warned.add(List.of(op.span(), message))) {
            diagnostics.add(new Diagnostic(Problem.SUSPECT_OPERATION, op.span(), message));
        }
    }
}
