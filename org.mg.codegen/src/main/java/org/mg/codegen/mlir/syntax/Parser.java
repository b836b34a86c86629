package org.mg.codegen.mlir.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Reads a file's modules, regions and names. It stops at the first error. */
public final class Parser {
    private static final Pattern VALUE = Pattern.compile("%[\\w$.-]++");
    private static final Pattern USE = Pattern.compile("%[\\w$.-]++(#\\d++)?");
    private static final Pattern LABEL = Pattern.compile("\\^[\\w$.-]++");

    /** {@code %name}, or {@code %name:count} for several results. */
    private record Binding(Span name, long count) {}

    /** An argument that is written before its region. */
    record Argument(Span name, MlirValue value, Map<String, Attribute> attributes) {}

    final Cursor in;
    final TypeParser types;
    final AttributeParser attributes;
    private final Map<String, MlirValue> visible = new HashMap<>();
    private final Deque<String> defined = new ArrayDeque<>();

    private Parser(SourceFile file) {
        this.in = new Cursor(file);
        this.types = new TypeParser(in);
        this.attributes = new AttributeParser(in, types);
    }

    public static MlirModule parse(SourceFile file) {
        Parser parser = new Parser(file);
        List<MlirOp> functions = new ArrayList<>();
        while (!parser.in.atEnd()) {
            functions.addAll(parser.topLevel());
        }
        return new MlirModule(functions, parser.attributes.locationAliases(), parser.types.precision());
    }

    private List<MlirOp> topLevel() {
        if (in.sees("#")) {
            attributes.defineAlias();
        } else if (in.sees("!")) {
            types.defineAlias();
        } else if (in.accept("module") || in.accept("builtin.module")) {
            if (in.accept("@")) {
                in.name();
            }
            if (in.accept("attributes")) {
                attributes.dictionary();
            }
            List<MlirOp> functions = region(List.of()).operations();
            attributes.location();
            return functions;
        } else if (in.accept("\"builtin.module\"")) {
            OpDraft draft = new OpDraft(this, "module", in.since(in.position()));
            MlirOp module = draft.finish(new GenericFormParser(draft, in).read(), List.of());
            return module.region().map(MlirRegion::operations).orElse(List.of());
        } else {
            return List.of(operation());
        }
        return List.of();
    }

    private MlirOp operation() {
        int start = in.position();
        List<Binding> bindings = in.sees("%") ? in.separated(this::binding) : List.of();
        if (!bindings.isEmpty()) {
            in.expect("=");
        }
        boolean isGeneric = in.sees("\"");
        String written = isGeneric ? in.string() : in.expect(Cursor.WORD, "an operation");
        String name = written.equals("return") || written.equals("call") ? "func." + written : written;
        Span span = in.since(start);
        OpSyntax form = OpSyntax.of(name)
                .orElseThrow(() -> new MlirException(
                        Problem.UNKNOWN_FUNCTION, span, "the operation '" + name + "' is unknown or not supported"));

        List<String> names = bindings.stream()
                .filter(binding -> binding.count == 1)
                .map(binding -> binding.name.text())
                .toList();
        OpDraft draft = new OpDraft(this, name, span);
        MlirOp op = draft.finish(
                isGeneric ? new GenericFormParser(draft, in).read() : new OperationParser(draft, in).read(form), names);
        bind(op, bindings);
        return op;
    }

    private Binding binding() {
        Span name = valueName();
        return new Binding(name, in.accept(":") ? Math.clamp(in.integer(), 0, Integer.MAX_VALUE) : 1);
    }

    private void bind(MlirOp op, List<Binding> bindings) {
        long named = bindings.stream().mapToLong(Binding::count).sum();
        if (!bindings.isEmpty() && named != op.results().size()) {
            throw op.error("has " + op.results().size() + " result(s), but " + named + " are named");
        }
        int next = 0;
        for (Binding binding : bindings) {
            for (int i = 0; i < binding.count; i++) {
                define(binding.name, i, op.results().get(next++));
            }
        }
    }

    private void define(Span name, int position, MlirValue value) {
        String key = name.text() + "#" + position;
        if (visible.putIfAbsent(key, value) != null) {
            throw new MlirException(Problem.DUPLICATE_NAME, name, "'" + name.text() + "' is already defined");
        }
        defined.push(key);
    }

    Span valueName() {
        int start = in.position();
        in.expect(VALUE, "a value such as %a");
        return in.since(start);
    }

    MlirValue operand() {
        int start = in.position();
        String name = in.expect(USE, "a value such as %a");
        MlirValue value = visible.get(name.contains("#") ? name : name + "#0");
        if (value == null) {
            throw new MlirException(Problem.UNKNOWN_NAME, in.since(start), "unknown value '" + name + "'");
        }
        return value;
    }

    /** {@code %a: A} */
    Argument argument() {
        Span name = valueName();
        in.expect(":");
        MlirType type = types.type();
        Map<String, Attribute> own = attributes.dictionary();
        return new Argument(name, new MlirValue(type, name.text(), attributes.location()), own);
    }

    /** A label at its start may declare the arguments instead. */
    MlirRegion region(List<Argument> declared) {
        in.expect("{");
        List<Argument> arguments = declared;
        if (declared.isEmpty() && in.accept(LABEL).isPresent()) {
            arguments = in.sees("(") ? in.list("(", this::argument, ")") : List.of();
            in.expect(":");
        }
        int outside = defined.size();
        arguments.forEach(argument -> define(argument.name, 0, argument.value));
        List<MlirOp> operations = new ArrayList<>();
        while (!in.accept("}")) {
            if (in.atEnd() || in.sees(LABEL)) {
                throw in.expected(in.atEnd() ? "'}'" : "an operation, as a region may have only one block");
            }
            operations.add(in.nested(this::operation));
        }
        while (defined.size() > outside) {
            visible.remove(defined.pop());
        }
        return new MlirRegion(arguments.stream().map(Argument::value).toList(), operations);
    }

    static Argument argument(Span name, MlirType type) {
        return new Argument(name, new MlirValue(type, name.text(), Optional.empty()), Map.of());
    }
}
