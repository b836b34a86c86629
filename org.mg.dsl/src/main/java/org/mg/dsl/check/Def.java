package org.mg.dsl.check;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;

/** A def. A typed one is checked once; a generic one once for each distinct set of arguments. */
final class Def implements UserFunction {
    /** Hovers in a generic body show this many of its specialisations. */
    private static final int SPECIALISATIONS_SHOWN = 4;

    private final Stmt.Def syntax;
    private final FileChecker file;
    private final Supplier<Scope> scopes;
    private final Reporter fileReporter;
    private final List<Symbol> symbols = new ArrayList<>();
    private final List<Optional<Shape>> parameterShapes;
    private final List<Binding> dimensions;
    private final Instance asWritten;
    private final Supplier<FunctionDoc> doc = Suppliers.memoize(this::describe);
    private final Map<String, Instance> specialisations = new HashMap<>();

    /** Checks the def where it stands. Untyped parameters count as invalid, which leaves what is wrong for any call. */
    Def(Stmt.Def syntax, FileChecker file, Supplier<Scope> scopes, Reporter fileReporter) {
        this.syntax = syntax;
        this.file = file;
        this.scopes = scopes;
        this.fileReporter = fileReporter;
        Context context = new Context(file, scopes.get(), file.session().newSteps(), fileReporter.apart());
        this.parameterShapes = new Types(context).parameters(syntax.parameters(), symbols);
        this.dimensions = List.copyOf(context.scope().declared());
        List<Value> parameters = parameterShapes.stream()
                .map(shape -> shape.<Value>map(
                                known -> new Value.Tensor(context.steps().variable(known, syntax.span())))
                        .orElse(new Value.Invalid()))
                .toList();
        DefBody body = new DefBody(context, syntax);
        if (syntax.isGeneric()) {
            dimensions.forEach(name -> context.scope().declare(name.name(), Fact.Role.DIMENSION, new Value.Invalid()));
            this.asWritten = body.check(List.of(), Collections.nCopies(parameters.size(), new Value.Invalid()));
        } else {
            this.asWritten = body.check(symbols, parameters);
        }
        asWritten.diagnostics().forEach(fileReporter::report);
        if (file.isIntact()) {
            Statements.reportUnused(context.scope(), fileReporter);
        }
    }

    @Override
    public Expr.Name name() {
        return syntax.name();
    }

    Stmt.Def syntax() {
        return syntax;
    }

    FileChecker file() {
        return file;
    }

    int arity() {
        return syntax.parameters().size();
    }

    Optional<Shape> parameterShape(int index) {
        return parameterShapes.get(index);
    }

    Instance asWritten() {
        return asWritten;
    }

    /** Whether no call can be checked: a type has an error, or a generic body has one whatever the arguments. */
    boolean isUncallable() {
        boolean badType = IntStream.range(0, arity())
                .anyMatch(i -> syntax.parameters().get(i).type().isPresent()
                        && parameterShapes.get(i).isEmpty());
        return badType
                || (syntax.isGeneric() && asWritten.diagnostics().stream().anyMatch(Diagnostic::isError));
    }

    /** A scope for the body, in which the dimensions' names have these values. */
    Scope scopeWith(Map<Symbol, Dim> bindings) {
        Scope scope = scopes.get();
        for (Binding dimension : dimensions) {
            Dim dim = ((Value.Size) dimension.value()).dim();
            scope.declare(dimension.name(), Fact.Role.DIMENSION, new Value.Size(dim.substitute(bindings)));
        }
        return scope;
    }

    Instance specialise(Abstraction arguments, Span call) {
        Instance known = specialisations.get(arguments.key());
        if (known != null) {
            return known;
        }
        file.session().countSpecialisation(call);
        Reporter reporter =
                specialisations.size() < SPECIALISATIONS_SHOWN ? fileReporter.apart() : Reporter.withoutFacts();
        Context context = new Context(
                file, scopeWith(arguments.dimensions()), file.session().newSteps(), reporter);
        Instance instance =
                new DefBody(context, syntax).check(arguments.symbols(), arguments.parameters(context.steps(), call));
        specialisations.put(arguments.key(), instance);
        return instance;
    }

    @Override
    public FunctionDoc doc() {
        return doc.get();
    }

    private FunctionDoc describe() {
        List<String> parameters = syntax.parameters().stream()
                .map(parameter -> parameter.name().text()
                        + parameter
                                .type()
                                .map(type -> ": " + type.span().text())
                                .orElse(""))
                .toList();
        String results = !syntax.isGeneric() && asWritten.isValid()
                ? asWritten.results().stream().map(Value::describe).collect(joining(", "))
                : syntax.results().stream().map(type -> type.span().text()).collect(joining(", "));
        return new FunctionDoc(
                name().text(), parameters, results, DocComments.above(syntax.span()), Optional.of(name().span()));
    }
}
