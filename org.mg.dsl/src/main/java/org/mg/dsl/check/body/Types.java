package org.mg.dsl.check.body;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Solution;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Gives written types their meaning. A type with an error in it has none. */
public record Types(Context context) {
    /** The types of a def's parameters. The names that they declare join the scope, and their symbols the list. */
    public List<Optional<TypePattern>> parameters(List<Stmt.Binding> parameters, List<Symbol> symbols) {
        List<Stmt.Type> written = parameters.stream()
                .flatMap(parameter -> parameter.type().stream())
                .toList();
        List<Optional<Stmt.Type>> types =
                Each.map(parameters, parameter -> parameter.type().flatMap(this::expanded));
        Set<String> taken =
                parameters.stream().map(parameter -> parameter.name().text()).collect(toSet());
        return reading(written, inside -> {
            inside.declareAll(types.stream().flatMap(Optional::stream).toList(), taken, symbols);
            List<Optional<TypePattern>> patterns = IntStream.range(0, types.size())
                    .mapToObj(i -> types.get(i)
                            .flatMap(type -> inside.pattern(
                                    type, parameters.get(i).type().orElseThrow().span())))
                    .toList();
            boolean isComplete = patterns.stream().flatMap(Optional::stream).count() == written.size();
            if (isComplete && !inside.canSolve(symbols, patterns)) {
                return Collections.nCopies(patterns.size(), Optional.<TypePattern>empty());
            }
            patterns.stream().flatMap(Optional::stream).forEach(pattern -> symbols.addAll(pattern.wildcards()));
            return patterns;
        });
    }

    /** First the names that stand alone, and then those in sums and products. */
    private void declareAll(List<Stmt.Type> types, Set<String> taken, List<Symbol> symbols) {
        Dimensions dimensions = new Dimensions(context);
        List<Expr> written =
                types.stream().flatMap(type -> type.dimensions().stream()).toList();
        for (Expr part : Each.concat(written, Nodes.expressions(written).toList())) {
            dimensions
                    .newName(part)
                    .ifPresent(name -> dimensions.declare(name, taken, () -> {
                        symbols.add(Symbol.named(name.text(), name.span()));
                        return Dim.of(symbols.getLast());
                    }));
        }
    }

    /** Whether a call can work out each symbol from its arguments. */
    private boolean canSolve(List<Symbol> symbols, List<Optional<TypePattern>> patterns) {
        List<Shape> shapes = patterns.stream()
                .flatMap(Optional::stream)
                .flatMap(pattern -> pattern.example().tensors().stream())
                .map(Variable::shape)
                .toList();
        Set<Symbol> open = new LinkedHashSet<>(symbols);
        shapes.forEach(shape -> shape.dims().forEach(dim -> dim.asSymbol().ifPresent(open::remove)));
        Solution.find(symbols, shapes).forEach(solution -> open.remove(solution.symbol()));
        open.stream()
                .limit(1)
                .forEach(symbol -> context.reporter()
                        .report(Dimensions.undeclared(new Expr.Name(symbol.name(), symbol.origin()))
                                .diagnostic()));
        return open.isEmpty();
    }

    /** A {@code type} statement with no named type left in it. It is checked with all its names as new dimensions. */
    public Stmt.TypeDef define(Stmt.TypeDef named) {
        Optional<Stmt.Type> type = named.type()
                .flatMap(this::expanded)
                .filter(expanded -> reading(List.of(named.type().orElseThrow()), inside -> {
                    inside.declareAll(List.of(expanded), Set.of(), new ArrayList<>());
                    return inside.pattern(expanded, named.span()).isPresent();
                }));
        return new Stmt.TypeDef(named.name(), type, named.span());
    }

    /** The type of a result, which declares nothing. */
    Optional<TypePattern> declared(Stmt.Type written) {
        return expanded(written)
                .flatMap(type -> reading(List.of(written), inside -> inside.pattern(type, written.span())));
    }

    /** A let's value in its type, whose new names stand for the value's own dimensions. */
    Value typed(Operand value, Stmt.Type written, String operation) {
        Optional<Stmt.Type> type = expanded(written);
        List<Rejection> misfits = new ArrayList<>();
        Optional<TypePattern> pattern = type.flatMap(known -> reading(List.of(written), inside -> {
            inside.declareFrom(value, known, written, misfits);
            return inside.pattern(known, written.span());
        }));
        misfits.stream().limit(1).forEach(misfit -> context.reporter().report(misfit.diagnostic()));
        return value.isInvalid() || pattern.isEmpty() || !misfits.isEmpty()
                ? new Value.Invalid()
                : context.reporter()
                        .attempt(
                                () -> pattern.get().conform(value, context.steps(), "shape", operation),
                                new Value.Invalid());
    }

    private void declareFrom(Operand value, Stmt.Type type, Stmt.Type written, List<Rejection> misfits) {
        Operand invalid = value.with(new Value.Invalid());
        if (type instanceof Stmt.RecordType record) {
            for (Stmt.FieldType field : record.fields()) {
                String name = field.name().text();
                boolean hasField = value.value() instanceof Value.Fields(var fields) && fields.containsKey(name);
                if (!hasField && !value.isInvalid()) {
                    Rejection lack = new Rejection(
                                    Problem.RECORD_FIELDS,
                                    value.span(),
                                    "the type has a field '" + name + "', which this lacks")
                            .showing(value)
                            .label(written.span(), "declared here");
                    misfits.add(Records.inField(lack, List.of(value)));
                }
                declareFrom(hasField ? value.field(name) : invalid, field.type(), written, misfits);
            }
            return;
        }
        List<Expr> dims = type.dimensions();
        boolean isTensor = !value.isRecord() && !(value.value() instanceof Value.Text);
        boolean fits = isTensor && !value.isInvalid() && value.shape().rank() == dims.size();
        if (!fits && !value.isInvalid()) {
            String text = dims.isEmpty()
                    ? "[]"
                    : dims.getFirst().span().to(dims.getLast().span()).text();
            Rejection misfit = isTensor ? TypePattern.misfit(value, written.span(), text, "shape") : value.notATensor();
            misfits.add(Records.inField(misfit, List.of(value)));
        }
        Dimensions dimensions = new Dimensions(context);
        for (int axis = 0; axis < dims.size(); axis++) {
            Dim dim = fits ? value.shape().dim(axis) : Dim.ZERO;
            dimensions.newName(dims.get(axis)).ifPresent(name -> {
                if (fits) {
                    dimensions.declare(
                            name,
                            Set.of(),
                            () -> dim.isUnknown()
                                    ? context.steps()
                                            .rename(dim, Symbol.named(name.text(), name.span()), written.span())
                                    : dim);
                } else {
                    context.declare(name, Fact.Role.DIMENSION, new Value.Invalid());
                }
            });
        }
    }

    /** With what each named type stands for in its place. */
    Optional<Stmt.Type> expanded(Stmt.Type written) {
        return context.reporter()
                .attempt(
                        () -> {
                            Optional<Stmt.Type> type = expand(written);
                            type.ifPresent(known ->
                                    Records.requireWithinLimit(known.parts().count() - 1, written.span()));
                            return type;
                        },
                        Optional.empty());
    }

    private Optional<Stmt.Type> expand(Stmt.Type type) {
        return switch (type) {
            case Stmt.TensorType _ -> Optional.of(type);
            case Stmt.NamedType(Expr.Name name) -> lookUp(name);
            case Stmt.RecordType(var fields, var span) -> {
                Set<String> names = new HashSet<>();
                List<Stmt.FieldType> expanded = new ArrayList<>();
                for (Stmt.FieldType field : fields) {
                    context.reporter().note(new Fact.Field(field.name().span(), true));
                    if (!names.add(field.name().text())) {
                        throw new Rejection(RecordExpressions.repeated(field.name()));
                    }
                    expand(field.type()).ifPresent(inner -> expanded.add(new Stmt.FieldType(field.name(), inner)));
                }
                yield expanded.size() < fields.size()
                        ? Optional.empty()
                        : Optional.of(new Stmt.RecordType(List.copyOf(expanded), span));
            }
        };
    }

    private Optional<Stmt.Type> lookUp(Expr.Name name) {
        List<Stmt.TypeDef> found = context.functions().vocabulary().type(name.text());
        if (found.size() > 1) {
            throw Names.ambiguous(name, Each.map(found, Stmt::span));
        } else if (found.isEmpty() && context.functions().lacksAnImport()) {
            return Optional.empty();
        } else if (found.isEmpty()) {
            throw new Rejection(Problem.TYPE_SYNTAX, name.span(), "unknown type '" + name.text() + "'")
                    .hint("a type is tensor[2x3], a record such as {w: tensor[n]}, or a name from a 'type' above");
        }
        context.reporter()
                .note(new Fact.Type(
                        name.span(),
                        found.getFirst().name().span(),
                        found.getFirst().span()));
        return found.getFirst().type();
    }

    /** A named type's text stands elsewhere. So no facts are noted there, and its errors are shown where it is used. */
    private <T> T reading(List<Stmt.Type> written, Function<Types, T> work) {
        List<Stmt.NamedType> named = Each.only(
                        Stmt.NamedType.class, written.stream().flatMap(Stmt.Type::parts))
                .toList();
        if (named.isEmpty()) {
            return work.apply(this);
        }
        Predicate<Span> isHere = span -> Each.any(written, type -> type.span().contains(span));
        Context apart = context.reportingApart();
        T result = work.apply(new Types(apart));
        context.reporter().includeFacts(apart.reporter(), fact -> isHere.test(fact.span()));
        Each.only(Fact.Use.class, apart.reporter().facts().stream())
                .filter(use -> !isHere.test(use.span()))
                .forEach(use -> context.reporter()
                        .note(new Fact.ImpliedUse(named.getFirst().span(), use.origin())));
        for (Diagnostic error : apart.reporter().diagnostics()) {
            Span use = named.stream()
                    .filter(type -> Each.any(
                            context.functions().vocabulary().type(type.name().text()),
                            def -> def.span().contains(error.span())))
                    .findFirst()
                    .orElse(named.getFirst())
                    .span();
            context.reporter()
                    .report(
                            isHere.test(error.span())
                                    ? error
                                    : error.movedTo(use).label(error.span(), "in this type"));
        }
        return result;
    }

    private Optional<TypePattern> pattern(Stmt.Type expanded, Span span) {
        Set<Symbol> wildcards = new LinkedHashSet<>();
        return example(expanded, wildcards).map(example -> new TypePattern(example, wildcards, span));
    }

    private Optional<Value> example(Stmt.Type type, Set<Symbol> wildcards) {
        if (type instanceof Stmt.RecordType record) {
            SequencedMap<String, Value> fields = new LinkedHashMap<>();
            record.fields()
                    .forEach(field -> example(field.type(), wildcards)
                            .ifPresent(value -> fields.put(field.name().text(), value)));
            return fields.size() < record.fields().size() ? Optional.empty() : Optional.of(new Value.Fields(fields));
        }
        List<Dim> dims = new ArrayList<>();
        for (Expr written : type.dimensions()) {
            if (written instanceof Expr.Unknown) {
                Symbol wildcard = Symbol.unknownDimension(written.span());
                wildcards.add(wildcard);
                dims.add(Dim.of(wildcard));
            } else {
                new Dimensions(context).read(written).ifPresent(dims::add);
            }
        }
        return dims.size() < type.dimensions().size()
                ? Optional.empty()
                : context.reporter()
                        .attempt(
                                () -> Optional.of(
                                        new Value.Tensor(context.steps().variable(new Shape(dims), type.span()))),
                                Optional.empty());
    }
}
