package org.mg.dsl.check.defs;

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
import org.mg.dsl.check.body.Context;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.body.Types;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Functions;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.program.Definition;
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
public final class DeclaredDef implements UserFunction {

    private final Stmt.Def syntax;
    private final FileContext file;
    private final Functions functions;
    private final Supplier<Scope> scopes;
    private final boolean keepsFacts;
    private final boolean hasSyntaxError;
    private final List<Symbol> symbols = new ArrayList<>();
    private final List<Optional<Shape>> parameterShapes;
    private final List<Binding> dimensions;
    private final Instance asWritten;
    private final Supplier<FunctionDoc> doc = Suppliers.memoize(this::describe);
    private final Map<String, Instance> specialisations = new HashMap<>();

    /**
     * Checks the def where it stands. Untyped parameters count as invalid, which leaves what is wrong for any call.
     *
     * @param hasSyntaxError whether some of its text is missing from its syntax
     */
    public DeclaredDef(
            Stmt.Def syntax,
            boolean hasSyntaxError,
            FileContext file,
            Functions functions,
            Supplier<Scope> scopes,
            Reporter fileReporter) {
        this.syntax = syntax;
        this.hasSyntaxError = hasSyntaxError;
        this.file = file;
        this.functions = functions;
        this.scopes = scopes;
        this.keepsFacts = fileReporter.keepsFacts();
        Context context = newContext(scopes.get());
        this.parameterShapes = new Types(context).parameters(syntax.parameters(), symbols);
        this.dimensions = List.copyOf(context.scope().declared());
        List<Value> parameters = parameterShapes.stream()
                .map(shape -> shape.<Value>map(
                                known -> new Value.Tensor(context.steps().variable(known, syntax.span())))
                        .orElse(new Value.Invalid()))
                .toList();
        DefBody body = new DefBody(context, syntax, hasSyntaxError);
        if (syntax.isGeneric()) {
            dimensions.forEach(name -> context.scope().declare(name.name(), Fact.Role.DIMENSION, new Value.Invalid()));
            this.asWritten = body.check(List.of(), Collections.nCopies(parameters.size(), new Value.Invalid()));
        } else {
            this.asWritten = body.check(symbols, parameters);
        }
        fileReporter.include(context.reporter());
        context.scope().declared().stream()
                .filter(Binding::isUnusedLet)
                .map(Binding::unusedWarning)
                .forEach(fileReporter::report);
    }

    private Context newContext(Scope scope) {
        return new Context(file, functions, scope, new Output(new Steps(file.tally()), new Reporter(keepsFacts)));
    }

    @Override
    public List<Value> call(Expr.Call call, List<Operand> arguments, Output caller) {
        return new DefCall(caller, this, call).check(arguments);
    }

    /** The body, to be checked in the place of a call, with the dimensions' names bound to these values. */
    DefBody inPlace(Map<Symbol, Dim> bindings, Output out) {
        return new DefBody(new Context(file, functions, scopeWith(bindings), out), syntax, hasSyntaxError);
    }

    /** Of a def with a type for every parameter. */
    public Optional<Definition> typedDefinition() {
        return syntax.isGeneric() ? Optional.empty() : Optional.of(asWritten.definition());
    }

    @Override
    public Expr.Name name() {
        return syntax.name();
    }

    Stmt.Def syntax() {
        return syntax;
    }

    boolean isInPrelude() {
        return file.isPrelude();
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
    private Scope scopeWith(Map<Symbol, Dim> bindings) {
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
        file.tally().countSpecialisation(call);
        Context context = newContext(scopeWith(arguments.dimensions()));
        Instance instance = new DefBody(context, syntax, hasSyntaxError)
                .check(arguments.symbols(), arguments.parameters(context.steps(), call));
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
