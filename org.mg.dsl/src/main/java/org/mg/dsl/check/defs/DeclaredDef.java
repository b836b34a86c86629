package org.mg.dsl.check.defs;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.check.body.Context;
import org.mg.dsl.check.body.Enclosing;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.body.TypePattern;
import org.mg.dsl.check.body.Types;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Functions;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.Descriptions;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Form;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.TypedDef;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Solution;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** A def. A typed one is checked once; a generic one once for each distinct set of arguments. */
public final class DeclaredDef implements UserFunction {

    private final Stmt.Def syntax;
    private final FileContext file;
    private final Functions functions;
    private final Supplier<Scope> scopes;
    private final boolean keepsFacts;
    private final boolean hasSyntaxError;
    private final List<Symbol> symbols = new ArrayList<>();
    private final List<Optional<TypePattern>> parameterTypes;
    private final List<Solution> solutions;
    private final List<Binding> dimensions;
    private final Instance asWritten;
    private final Supplier<FunctionDoc> doc = Suppliers.memoize(this::describe);
    private final Map<List<Object>, Instance> specialisations = new HashMap<>();
    private final Set<List<Object>> underWay = new HashSet<>();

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
        Context context =
                newContext(scopes.get(), syntax.isGeneric() ? Enclosing.Kind.GENERIC_DEF : Enclosing.Kind.TYPED_DEF);
        this.parameterTypes = new Types(context).parameters(syntax.parameters(), symbols);
        this.dimensions = List.copyOf(context.scope().declared());
        List<Value> parameters =
                Each.map(parameterTypes, type -> type.map(TypePattern::example).orElse(new Value.Invalid()));
        this.solutions = Solution.find(symbols, Each.map(Value.tensors(parameters), Variable::shape));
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

    private Context newContext(Scope scope, Enclosing.Kind kind) {
        return new Context(
                file,
                functions,
                scope,
                new Output(new Steps(file.tally()), new Reporter(keepsFacts)),
                Enclosing.of(kind));
    }

    @Override
    public List<Value> call(Expr.Call call, List<Operand> arguments, Output caller) {
        List<Value> results = new DefCall(caller, this, call).check(arguments);
        file.tracer().ifPresent(tracer -> tracer.afterCall(name(), results, call.span(), caller.steps()));
        return results;
    }

    /** The body, to be checked in the place of a call, with the dimensions' names bound to these values. */
    DefBody inPlace(Map<Symbol, Dim> bindings, Output out) {
        return new DefBody(
                new Context(file, functions, scopeWith(bindings), out, Enclosing.of(Enclosing.Kind.SPECIALISATION)),
                syntax,
                hasSyntaxError);
    }

    /** If it has a type for every parameter, and no error in its signature. */
    public Optional<TypedDef> typed() {
        if (syntax.isGeneric()
                || isUncallable()
                || Each.any(asWritten.results(), result -> result.tensors().isEmpty())) {
            return Optional.empty();
        }
        List<Arrangement.Named> parameters = Streams.zip(
                        syntax.parameters().stream(),
                        parameterTypes.stream(),
                        (parameter, type) -> new Arrangement.Named(
                                parameter.name().text(),
                                Form.of(type.orElseThrow().example())))
                .toList();
        List<Arrangement.Named> types = functions.vocabulary().types().values().stream()
                .filter(meanings -> meanings.size() == 1)
                .map(List::getFirst)
                .flatMap(named ->
                        named
                                .type()
                                .map(type -> new Arrangement.Named(named.name().text(), Form.of(type)))
                                .stream())
                .toList();
        return Optional.of(new TypedDef(
                Definitions.withDefaults(asWritten.definition(), asWritten.params(), file.tally()),
                new Arrangement(parameters, Each.map(asWritten.results(), Form::of), types)));
    }

    @Override
    public Expr.Name name() {
        return syntax.name();
    }

    Stmt.Def syntax() {
        return syntax;
    }

    boolean isInPrelude() {
        return StandardLibrary.isPrelude(syntax.span().file());
    }

    int arity() {
        return syntax.parameters().size();
    }

    Optional<TypePattern> parameterType(int index) {
        return parameterTypes.get(index);
    }

    List<Solution> solutions() {
        return solutions;
    }

    Instance asWritten() {
        return asWritten;
    }

    /** Whether no call can be checked: a type has an error, or a generic body has one whatever the arguments. */
    boolean isUncallable() {
        boolean badType = IntStream.range(0, arity())
                .anyMatch(i -> syntax.parameters().get(i).type().isPresent()
                        && parameterTypes.get(i).isEmpty());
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
        if (!underWay.add(arguments.key())) {
            throw new Rejection(
                            Problem.RECURSION, call, name().text() + " calls itself with the same kinds of arguments")
                    .hint("there is no recursion; write a loop");
        }
        try {
            file.tally().countSpecialisation(call);
            Context context = newContext(scopeWith(arguments.dimensions()), Enclosing.Kind.SPECIALISATION);
            Supplier<Instance> check = () -> new DefBody(context, syntax, hasSyntaxError)
                    .check(arguments.symbols(), arguments.parameters(context.steps(), call));
            Instance instance = underWay.size() > 1 ? file.tally().nestedCall(call, check) : check.get();
            specialisations.put(arguments.key(), instance);
            return instance;
        } finally {
            underWay.remove(arguments.key());
        }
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
        boolean namesAType = Each.any(syntax.results(), Stmt.NamedType.class::isInstance);
        String results = !syntax.isGeneric() && asWritten.isValid() && !namesAType
                ? asWritten.results().stream().map(Descriptions::brief).collect(joining(", "))
                : syntax.results().stream().map(type -> type.span().text()).collect(joining(", "));
        return new FunctionDoc(
                name().text(), parameters, results, DocComments.above(syntax.span()), Optional.of(name().span()));
    }
}
