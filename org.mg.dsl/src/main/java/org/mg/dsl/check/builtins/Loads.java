package org.mg.dsl.check.builtins;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.data.Archives;
import org.mg.dsl.data.Format;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.data.csv.CsvReader;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks a {@code load} against the file that is there now. A table is read when compiling, and the other formats at run time. */
public record Loads(DataRequest request) {
    /** The name under which a file of one tensor is treated as an archive. */
    private static final String WHOLE_FILE = "";

    private Steps steps() {
        return request.call().steps();
    }

    private Span span() {
        return request.call().span();
    }

    private boolean isTable() {
        return request.format() == Format.TEXT || request.format() == Format.PARQUET;
    }

    /** A tensor or a record, in the shapes that the file has. */
    Value load() {
        if (isTable()) {
            return new Value.Tensor(table());
        }
        Map<String, Variable> members = new LinkedHashMap<>();
        contents().forEach((name, expected) -> members.put(name, readUnchanged(name, expected)));
        return assembled(members);
    }

    private Variable readUnchanged(String name, Shape expected) {
        Operand loaded = new Operand(new Value.Tensor(read(name, expected.rank())), span());
        Supplier<Failure> failure = () -> Failure.of(
                "mg.load: " + subject(name) + " has changed its shape since it was checked",
                "shape ",
                loaded.shape(),
                " where ",
                expected,
                " was found");
        return steps().respell(
                        loaded,
                        steps().agree(expected, loaded.shape(), span(), failure).orElseThrow());
    }

    /** A value of a declared type, which the file must fit: now if it exists, and when it is read. */
    public Value as(Stmt.Type type, Function<Operand, Value> conform) {
        Reporter reporter = request.call().out().reporter();
        Map<String, Shape> found = new LinkedHashMap<>();
        Value typed = conform.apply(
                new Operand(reporter.attempt(() -> withUnknownShapes(type, found), new Value.Invalid()), span()));
        members(typed)
                .forEach((name, tensor) -> Optional.ofNullable(found.get(name)).ifPresent(actual -> {
                    String message = subject(name) + " has shape " + actual + ", which does not fit the declared "
                            + tensor.shape();
                    Diagnostic misfit =
                            new Diagnostic(Problem.DATA_FILE, span(), message).label(type.span(), "declared here");
                    reporter.defer(hindsight ->
                            Optional.of(misfit).filter(_ -> !fits(actual, tensor.shape(), hindsight.sizesInFiles())));
                }));
        return typed;
    }

    private Value withUnknownShapes(Stmt.Type type, Map<String, Shape> found) {
        if (isTable()) {
            Variable table = table();
            found.put(WHOLE_FILE, table.shape());
            Shape unknown = table.shape().map(dim -> steps().rename(dim, Symbol.unknownDimension(span()), span()));
            return new Value.Tensor(steps().respell(new Operand(new Value.Tensor(table), span()), unknown));
        } else if (request.format().isArchive() != type instanceof Stmt.RecordType) {
            throw request.refusal(
                    request.format().isArchive()
                            ? "it holds a record, but the type is a tensor's"
                            : "it holds one tensor, but the type is a record's");
        }
        Map<String, Integer> ranks = new LinkedHashMap<>();
        declaredRanks(type, WHOLE_FILE, ranks);
        if (Files.exists(request.file())) {
            found.putAll(contents());
            ranks.keySet().retainAll(found.keySet());
            found.forEach((name, shape) -> ranks.putIfAbsent(name, shape.rank()));
        }
        Map<String, Variable> members = new LinkedHashMap<>();
        ranks.forEach((name, rank) -> members.put(name, read(name, rank)));
        return assembled(members);
    }

    private void declaredRanks(Stmt.Type type, String name, Map<String, Integer> ranks) {
        if (type instanceof Stmt.RecordType record) {
            record.fields()
                    .forEach(field -> declaredRanks(
                            field.type(),
                            member(name, field.name().text(), field.name().span()),
                            ranks));
        } else {
            ranks.put(name, type.dimensions().size());
        }
    }

    /** What an archive calls a field of the record that it calls so. */
    static String member(String record, String field, Span span) {
        if (field.isEmpty() || field.contains(".")) {
            throw new Rejection(
                    Problem.DATA_FILE,
                    span,
                    "an archive cannot hold a field called '" + field + "', since a dot there nests a name");
        }
        return record.isEmpty() ? field : record + "." + field;
    }

    private static Map<String, Variable> members(Value value) {
        Map<String, Variable> tensors = new LinkedHashMap<>();
        if (value instanceof Value.Fields(var fields)) {
            fields.forEach((field, inner) -> members(inner)
                    .forEach((rest, tensor) -> tensors.put(rest.isEmpty() ? field : field + "." + rest, tensor)));
        } else {
            value.tensors().forEach(tensor -> tensors.put(WHOLE_FILE, tensor));
        }
        return tensors;
    }

    /** Dots in a name nest it. */
    private Value assembled(Map<String, Variable> members) {
        Map<List<String>, Variable> paths = new LinkedHashMap<>();
        members.forEach((name, tensor) ->
                paths.put(name.isEmpty() ? List.of() : Splitter.on('.').splitToList(name), tensor));
        Value value = nested(paths, 0);
        Records.requireWithinLimit(value instanceof Value.Fields record ? record.size() : 0, span());
        return value;
    }

    private Value nested(Map<List<String>, Variable> members, int depth) {
        Map<String, Map<List<String>, Variable>> groups = new LinkedHashMap<>();
        for (Map.Entry<List<String>, Variable> member : members.entrySet()) {
            if (member.getKey().size() > depth) {
                groups.computeIfAbsent(member.getKey().get(depth), _ -> new LinkedHashMap<>())
                        .put(member.getKey(), member.getValue());
            } else if (members.size() == 1) {
                return new Value.Tensor(member.getValue());
            } else {
                throw request.refusal(
                        "'" + String.join(".", member.getKey()) + "' names both a tensor and a group of others");
            }
        }
        return new Value.Fields(new LinkedHashMap<>(Maps.transformValues(groups, group -> nested(group, depth + 1))));
    }

    /** A dimension's name keeps the size that the first file gave it, for the files that come later. */
    private static boolean fits(Shape actual, Shape declared, Map<Symbol, Dim> seen) {
        if (actual.rank() != declared.rank()) {
            return false;
        }
        actual.axes()
                .forEach(axis ->
                        declared.dim(axis).asSymbol().ifPresent(symbol -> seen.putIfAbsent(symbol, actual.dim(axis))));
        try {
            return actual.axes().stream()
                    .noneMatch(axis -> Condition.equal(declared.dim(axis).substitute(seen), actual.dim(axis))
                                    .verdict()
                            == Condition.Verdict.FAILS);
        } catch (ArithmeticException _) {
            return false;
        }
    }

    private Variable table() {
        StoredTable stored = request.table(e -> e instanceof CsvReader.Refusal both ? both.asMatrix() : e.reason());
        if (!stored.table().objection().isEmpty()) {
            throw request.refusal(stored.table().objection())
                    .hint("table(" + request.path().span().text()
                            + ") reads its columns by name, with text, dates and missing cells");
        }
        return request.matrix(stored);
    }

    private Map<String, Shape> contents() {
        try {
            Map<String, List<Long>> sizes = request.format().isArchive()
                    ? Archives.contents(request.file())
                    : Map.of(WHOLE_FILE, NpyHeader.shapeOf(request.file()));
            Records.requireWithinLimit(sizes.size(), span());
            if (request.format().isArchive()
                    && Each.any(List.copyOf(sizes.keySet()), name -> name.isEmpty() || name.contains("\0"))) {
                throw request.refusal("one of its tensors has no name that can be used");
            }
            return Maps.transformValues(sizes, shape -> new Shape(Each.map(shape, Dim::of)));
        } catch (UnreadableFileException e) {
            Rejection error = request.refusal(e.reason());
            String example = request.format().isArchive() ? "p: {w: tensor[n x 3]}" : "a: tensor[n x 3]";
            throw Files.exists(request.file())
                    ? error
                    : error.hint("with a type, as in 'let " + example + " = load(...)', the file may come later");
        }
    }

    private Variable read(String name, int rank) {
        List<Symbol> symbols = Stream.generate(() -> Symbol.unknownDimension(span()))
                .limit(rank)
                .toList();
        Variable result = steps().variable(new Shape(Each.map(symbols, Dim::of)), span());
        steps().add(new Step.Load(
                result,
                symbols,
                request.pathAtRunTime(),
                Optional.of(name).filter(member -> !member.isEmpty()),
                steps().place(span())));
        return result;
    }

    private String subject(String name) {
        return (name.isEmpty() ? "" : "'" + name + "' in ") + request.path().value();
    }
}
