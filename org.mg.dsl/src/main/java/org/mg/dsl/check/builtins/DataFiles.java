package org.mg.dsl.check.builtins;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.data.Header;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.data.Table;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Template;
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
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks {@code load} and {@code save} against the files that are there now. */
public record DataFiles(Output out, Inputs.Folder folder) {
    private static final Set<String> TABLES = Set.of("csv", "tsv", "txt");

    /** A call of {@code load}. */
    public record Request(Expr.Text path, Optional<Expr.Text> header, Span span) {
        public static Request of(Arguments call) {
            Expr.Text path = call.text(0, "a path");
            return new Request(
                    path,
                    call.count() > 1 ? Optional.of(call.text(1, "'header' or 'no header'")) : Optional.empty(),
                    call.span());
        }
    }

    /** A tensor of the shape that the file has now. */
    Variable load(Request request) {
        if (isTable(request)) {
            return table(request);
        }
        Expr.Text path = request.path;
        Span span = request.span;
        Shape expected = header(path);
        Operand loaded = new Operand(new Value.Tensor(read(path, expected.rank(), span)), span);
        Supplier<Failure> failure = () -> Failure.of(
                "mg.load: " + path.value() + " has changed its shape since it was checked",
                "shape ",
                loaded.shape(),
                " where ",
                expected,
                " was found");
        return out.steps()
                .respell(
                        loaded,
                        out.steps()
                                .agree(expected, loaded.shape(), span, failure)
                                .orElseThrow());
    }

    /** A tensor of a declared type, which the file must fit: now if it exists, and when it is read. */
    public Value loadAs(Request request, Stmt.Type type, Function<Operand, Value> conform) {
        Expr.Text path = request.path;
        Span span = request.span;
        List<Shape> found = new ArrayList<>();
        Value loaded = out.reporter()
                .attempt(() -> new Value.Tensor(withUnknownShape(request, type, found)), new Value.Invalid());
        Value typed = conform.apply(new Operand(loaded, span));
        if (typed instanceof Value.Tensor(Variable variable) && !found.isEmpty()) {
            String message = path.value() + " has shape " + found.getFirst() + ", which does not fit the declared "
                    + variable.shape();
            Diagnostic misfit = new Diagnostic(Problem.DATA_FILE, span, message).label(type.span(), "declared here");
            out.reporter()
                    .defer(hindsight -> Optional.of(misfit)
                            .filter(_ -> !fits(found.getFirst(), variable.shape(), hindsight.sizesInFiles())));
        }
        return typed;
    }

    private Variable withUnknownShape(Request request, Stmt.Type type, List<Shape> found) {
        Expr.Text path = request.path;
        Span span = request.span;
        if (isTable(request)) {
            Variable table = table(request);
            found.add(table.shape());
            Shape unknown = table.shape().map(dim -> out.steps().rename(dim, Symbol.unknownDimension(span), span));
            return out.steps().respell(new Operand(new Value.Tensor(table), span), unknown);
        }
        if (Files.exists(locate(path))) {
            found.add(header(path));
        }
        return read(path, type.dimensions().size(), span);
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

    /** The values fill the holes of the path. */
    public void save(Stmt.Save save, Template path, List<Variable> values, Operand value) {
        Span written = save.path().span();
        String ending = ending(new Expr.Text(path.texts().getLast(), written));
        if (!ending.equals("npy") && !ending.equals("csv")) {
            throw new Rejection(
                    Problem.DATA_FILE,
                    save.path().span(),
                    "save writes .npy and .csv files, not '" + String.join("{...}", path.texts()) + "'");
        }
        if (ending.equals("csv") && value.shape().rank() > 2) {
            throw new Rejection(
                            Problem.DATA_FILE,
                            value.span(),
                            "a .csv file holds rank 2 at most, not shape " + value.shape())
                    .showing(value)
                    .hint("save it as .npy");
        }
        if (ending.equals("csv") && value.shape().dims().contains(Dim.ZERO)) {
            throw new Rejection(Problem.DATA_FILE, value.span(), "a .csv file cannot hold a tensor without elements")
                    .showing(value)
                    .hint("save it as .npy");
        }
        if (!value.isInvalid()) {
            Template portable = new Template(Each.map(path.texts(), text -> text.replace('\\', '/')), path.formats());
            Path whole = fromMain(new Expr.Text(String.join("0", path.texts()), written));
            out.steps()
                    .add(new Step.Save(
                            out.steps().tensor(value),
                            values.isEmpty() ? Template.of(whole.toString()) : portable,
                            values,
                            save.span()));
        }
    }

    private Variable table(Request request) {
        Header header = request.header.map(DataFiles::stated).orElse(Header.UNSTATED);
        Path file = locate(request.path);
        Table table;
        try {
            table = folder.inputs().table(file, header);
        } catch (UnreadableFileException e) {
            Rejection error = unreadable(request.path, e);
            throw Files.exists(file)
                    ? error
                    : error.hint("a table is read when compiling; for a file that the program saves, use .npy");
        }
        if (table.hadRowLabels()) {
            out.reporter()
                    .note(new Fact.Remark(request.span, "The file's first column labels the rows, and is left out."));
        }
        Operation.Literal literal = new Operation.Literal(table.values());
        folder.inputs().savedTables().noteLoad(literal, request.path, file);
        return out.steps().compute(literal, Shape.ofSizes(table.rows(), table.columns()), request.span);
    }

    private static Header stated(Expr.Text option) {
        return switch (option.value()) {
            case "header" -> Header.PRESENT;
            case "no header" -> Header.ABSENT;
            default ->
                throw new Rejection(
                        Problem.WRONG_KIND,
                        option.span(),
                        "load: expected \"header\" or \"no header\", not \"" + option.value() + "\"");
        };
    }

    private Shape header(Expr.Text path) {
        try {
            return new Shape(
                    NpyHeader.shapeOf(locate(path)).stream().map(Dim::of).toList());
        } catch (UnreadableFileException e) {
            Rejection error = unreadable(path, e);
            throw Files.exists(locate(path))
                    ? error
                    : error.hint("with a type, as in 'let a: tensor[n x 3] = load(...)', the file may come later");
        }
    }

    private Variable read(Expr.Text path, int rank, Span span) {
        List<Symbol> symbols =
                Stream.generate(() -> Symbol.unknownDimension(span)).limit(rank).toList();
        Variable result =
                out.steps().variable(new Shape(symbols.stream().map(Dim::of).toList()), span);
        out.steps()
                .add(new Step.Load(
                        result, symbols, fromMain(path).toString(), out.steps().place(span)));
        return result;
    }

    private static boolean isTable(Request request) {
        Expr.Text path = request.path;
        if (!TABLES.contains(ending(path)) && !ending(path).equals("npy")) {
            throw new Rejection(
                    Problem.DATA_FILE,
                    path.span(),
                    "load reads .npy, .csv, .tsv and .txt files, not '" + path.value() + "'");
        }
        if (ending(path).equals("npy") && request.header.isPresent()) {
            throw new Rejection(
                    Problem.ARGUMENT_COUNT,
                    request.header.get().span(),
                    "load: a .npy file has no row of names, so give only its path");
        }
        return TABLES.contains(ending(path));
    }

    private static String ending(Expr.Text path) {
        return com.google.common.io.Files.getFileExtension(path.value()).toLowerCase(Locale.ROOT);
    }

    private Path locate(Expr.Text path) {
        return folder.inputs().locate(path, Problem.DATA_FILE);
    }

    private Path fromMain(Expr.Text path) {
        return folder.fromMain().resolve(Inputs.parse(path, Problem.DATA_FILE));
    }

    private static Rejection unreadable(Expr.Text path, UnreadableFileException cause) {
        return new Rejection(Problem.DATA_FILE, path.span(), "cannot load '" + path.value() + "': " + cause.reason());
    }
}
