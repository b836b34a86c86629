package org.mg.codegen.mlir.write;

import static java.util.Objects.requireNonNull;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.I32;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Program;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** From the mg IR or the structured IR to MLIR's operations. */
public final class ProgramWriter {
    /** What upstream's lowering calls by name. A def of that name would be called in its place. */
    private static final List<String> C_FUNCTIONS = List.of("""
            abort aligned_alloc free malloc memcpy memmove memrefCopy memset printString puts""".split(" "));

    /** Likewise, and with an f after them for f32. */
    private static final List<String> MATH_FUNCTIONS = List.of("""
            atan2 cos erf erfc exp expm1 fabs floor fma fmax fmaximum fmin fminimum fmod log log1p pow sin sincos \
            sqrt tanh""".split(" "));

    private final Program program;
    private final Dialect dialect;
    private final Function<Span, Optional<String>> locations;
    private final Map<Func, Callee> callees = new HashMap<>();
    private final Set<Func> exported = new HashSet<>();
    private final Set<String> taken = new HashSet<>(Set.of("main"));

    private ProgramWriter(Program program, Dialect dialect, Function<Span, Optional<String>> locations) {
        this.program = program;
        this.dialect = dialect;
        this.locations = locations;
    }

    /** Gives the functions, callees first. {@code locations} knows the {@code loc(...)} that was read at a span. */
    public static List<MlirOp> write(Program program, Dialect dialect, Function<Span, Optional<String>> locations) {
        return new ProgramWriter(program, dialect, locations).functions();
    }

    private List<MlirOp> functions() {
        Stream.of(ElementType.values()).forEach(element -> taken.add(new MlirType.Unranked(element).printer()));
        if (dialect == Dialect.LINALG) {
            taken.addAll(C_FUNCTIONS);
            MATH_FUNCTIONS.forEach(name -> taken.addAll(List.of(name, name + "f")));
        }
        program.exports().forEach(export -> exported.add(export.function()));
        program.exports().forEach(export -> callee(export.function()));
        List<MlirOp> functions = new ArrayList<>(Each.map(program.functions(), this::function));
        if (dialect == Dialect.LINALG) {
            functions.forEach(ProgramWriter::requireUpstream);
            program.main()
                    .ifPresent(main -> functions.addFirst(printer(
                            new MlirType.Unranked(main.head().element()),
                            main.head().span())));
        }
        return functions;
    }

    private Callee callee(Func function) {
        return callees.computeIfAbsent(function, _ -> {
            // Upstream's runner wraps each function in one whose name has this prefix.
            String stem =
                    dialect == Dialect.LINALG ? function.name().replaceFirst("^_mlir_", "mlir_") : function.name();
            String name = stem;
            for (int copy = 1; !taken.add(name); copy++) {
                name = stem + "_" + copy;
            }
            return new Callee(name, function);
        });
    }

    private MlirOp function(Func function) {
        boolean isMain = program.main().equals(Optional.of(function));
        Callee callee = isMain ? new Callee("main", function) : callee(function);
        Span span = function.head().span();
        Emitter out = new Emitter(dialect, function.head().element(), locations, span);
        List<MlirValue> tensors = Each.map(function.parameters(), parameter -> new MlirValue(out.type(parameter)));
        List<MlirValue> sizes = Each.map(callee.passedSizes(), _ -> new MlirValue(INDEX));
        out.bind(function.parameters(), tensors);
        callee.bindParameterSizes(out, tensors, sizes);

        MlirRegion body = out.region(Each.concat(tensors, sizes), "func.return", () -> {
            new BlockWriter(
                            out,
                            other -> requireNonNull(callees.get(other)),
                            new Conditions(out, function),
                            new Equalities())
                    .write(function.body());
            out.at(span);
            List<Dim> returned = Each.select(function.sizeResults(), callee.returnedSizes());
            // An exit status of 0 is read as a size, and must not come back as an index.
            if (isMain
                    && function.body().yields().isEmpty()
                    && (returned.isEmpty() || returned.equals(List.of(Dim.of(0))))) {
                return dialect == Dialect.MG ? List.of(out.constant(new Attribute.Whole(0, I32))) : List.of();
            }
            return Each.concat(out.values(function.body().yields()), out.sizes(returned));
        });
        Attribute.Signature type = new Attribute.Signature(
                MlirValue.types(body.arguments()),
                MlirValue.types(body.operations().getLast().operands()));
        Map<String, Attribute> attributes = head(callee.name(), isMain || exported.contains(function), type);
        return new MlirOp("func.func", List.of(), attributes, List.of(), List.of(body), span, locations.apply(span));
    }

    /** Unless it is told that printing only reads, upstream cannot use a tensor again once it is printed. */
    private static MlirOp printer(MlirType.Unranked printed, Span span) {
        Map<String, Attribute> attributes = head(printed.printer(), false, printed.printerType());
        Attribute reads = new Attribute.Dictionary(Map.of("bufferization.access", new Attribute.Text("read")));
        attributes.put("arg_attrs", new Attribute.Array(List.of(reads)));
        return new MlirOp("func.func", List.of(), attributes, List.of(), List.of(), span, Optional.empty());
    }

    private static Map<String, Attribute> head(String name, boolean isPublic, Attribute type) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        attributes.put("sym_name", new Attribute.Text(name));
        attributes.put("function_type", type);
        if (!isPublic) {
            attributes.put("sym_visibility", new Attribute.Text("private"));
        }
        return attributes;
    }

    private static void requireUpstream(MlirOp function) {
        function.walk().filter(op -> op.name().startsWith("mg.")).findFirst().ifPresent(op -> {
            throw new MlirException(
                    Problem.INVALID_OPERATION,
                    op.span(),
                    "this needs '" + op.name() + "', which upstream MLIR lacks; --dialect linalg is for core programs");
        });
    }
}
