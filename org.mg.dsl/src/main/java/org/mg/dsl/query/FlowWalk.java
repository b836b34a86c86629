package org.mg.dsl.query;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Walks one file, and joins the nodes of a {@link FieldFlow} wherever a value passes from one place to another. */
record FlowWalk(Analysis analysis, FieldFlow flow) {
    private static final Set<String> IN_ORDER_OF_NAMES = Set.of("flatten", "unflatten");
    private static final Set<String> READING_NAMES = Set.of("table", "load");
    private static final Set<String> NEVER_A_RECORD =
            Set.of("sum", "mean", "max", "min", "norm", "any", "all", "flatten", "dim", "rank", "matrix");

    void statements(List<Stmt> block) {
        statements(block, new FlowNode());
    }

    private void statements(List<Stmt> block, FlowNode function) {
        for (Stmt statement : block) {
            switch (statement) {
                case Stmt.Def def -> def(def);
                case Stmt.TypeDef named ->
                    named.type()
                            .ifPresent(type -> flow.named(named.name().span()).join(type(type)));
                case Stmt.Let let -> {
                    IntFunction<FlowNode> results = results(let.value());
                    forEach(let.bindings(), (binding, i) -> binding(binding).join(results.apply(i)));
                    typedLoad(let);
                }
                case Stmt.Return(List<Expr> values, Span _)
                when values.size() == 1 -> returns(function, values.getFirst());
                case Stmt.Return(List<Expr> values, Span _) ->
                    forEach(
                            values,
                            (value, i) -> function.get(new FlowNode.Result(i)).join(node(value)));
                default -> {
                    Nodes.outermost(statement).forEach(this::node);
                    statements(Nodes.body(statement), function);
                }
            }
        }
    }

    /** Its type gives the names in the file, which need not exist yet. */
    private void typedLoad(Stmt.Let let) {
        if (let.value().withoutParentheses() instanceof Expr.Call call
                && call.callee().text().equals("load")
                && declared(call.callee()).isEmpty()) {
            for (Stmt.Binding binding : let.bindings()) {
                read(name(binding.name()), binding.name().span(), call);
            }
        }
    }

    /** Notes that the call reads from a file what the checker has found at this place. */
    private void read(FlowNode node, Span place, Expr.Call call) {
        analysis.values(place).forEach(value -> flow.read(node, value, call.span()));
    }

    private void def(Stmt.Def def) {
        FlowNode function = flow.named(def.name().span());
        forEach(
                def.parameters(),
                (parameter, i) -> function.get(new FlowNode.Parameter(i)).join(binding(parameter)));
        forEach(def.results(), (type, i) -> function.get(new FlowNode.Result(i)).join(type(type)));
        statements(def.body(), function);
    }

    /** A call hands on all its results. */
    private void returns(FlowNode function, Expr value) {
        IntFunction<FlowNode> results = results(value);
        int count = analysis.facts(
                        Fact.Expression.class, value.withoutParentheses().span())
                .size();
        for (int i = 0; i < Math.max(1, count); i++) {
            function.get(new FlowNode.Result(i)).join(results.apply(i));
        }
    }

    private FlowNode binding(Stmt.Binding binding) {
        FlowNode node = name(binding.name());
        binding.type().ifPresent(type -> node.join(type(type)));
        return node;
    }

    private FlowNode type(Stmt.Type type) {
        return switch (type) {
            case Stmt.TensorType _ -> new FlowNode();
            case Stmt.NamedType named -> name(named.name());
            case Stmt.RecordType written -> {
                FlowNode record = new FlowNode();
                for (Stmt.FieldType field : written.fields()) {
                    flow.mention(record, field.name(), FieldMention.Form.TYPE).join(type(field.type()));
                }
                yield record;
            }
        };
    }

    private FlowNode name(Expr.Name name) {
        return declared(name).orElseGet(FlowNode::new);
    }

    private Optional<FlowNode> declared(Expr.Name name) {
        return analysis.occurrences().in(name.span()).stream()
                .filter(found -> !found.isBuiltIn())
                .findFirst()
                .flatMap(Occurrence::origin)
                .map(flow::named);
    }

    /** What is known to be no record joins nothing, or a rate would tie together all the records that it scales. */
    private FlowNode node(Expr expression) {
        FlowNode node = unfiltered(expression);
        return isPlain(expression) ? new FlowNode() : node;
    }

    /** What a generic def computes is known only for some of its calls. */
    private boolean isPlain(Expr expression) {
        Span span = expression.span();
        boolean dependsOnTheCall = analysis.defAt(span.start())
                .filter(def -> def.isGeneric() && !isFromOutside(expression, def))
                .isPresent();
        List<Value> values = dependsOnTheCall ? List.of() : analysis.values(span);
        return !values.isEmpty()
                && !Each.any(values, value -> value instanceof Value.Fields || value instanceof Value.Function);
    }

    private boolean isFromOutside(Expr expression, Stmt.Def def) {
        return expression instanceof Expr.Name
                && Each.any(
                        analysis.facts(Fact.Use.class, expression.span()),
                        use -> !def.span().contains(use.origin()));
    }

    private FlowNode unfiltered(Expr expression) {
        return switch (expression) {
            case Expr.Name name -> name(name);
            case Expr.Call call -> results(call).apply(0);
            case Expr.RecordLiteral record -> literal(record);
            case Expr.Selection selection ->
                flow.mention(node(selection.target()), selection.field(), FieldMention.Form.DOT);
            case Expr.Indexing indexing -> indexing(indexing);
            case Expr.Lambda lambda -> lambda(lambda);
            case Expr.Formatted text -> {
                text.holes().forEach(hole -> node(hole.value()));
                yield new FlowNode();
            }
            default -> joined(Each.map(Nodes.parts(expression), this::node));
        };
    }

    private FlowNode literal(Expr.RecordLiteral literal) {
        FlowNode record = new FlowNode();
        for (Expr.Member member : literal.members()) {
            FieldMention.Form form = member.isShort() ? FieldMention.Form.SHORT : FieldMention.Form.LITERAL;
            member.name()
                    .map(name -> flow.mention(record, name, form))
                    .orElse(record)
                    .join(node(member.value()));
        }
        return record;
    }

    private FlowNode indexing(Expr.Indexing indexing) {
        List<FlowNode> parts = Each.map(Nodes.parts(indexing), this::node);
        FlowNode node = parts.getFirst();
        for (Expr.Subscript subscript : indexing.subscripts()) {
            if (subscript.field().isPresent()) {
                node = flow.mention(node, subscript.field().get(), FieldMention.Form.SUBSCRIPT);
            }
        }
        return node;
    }

    private FlowNode lambda(Expr.Lambda lambda) {
        FlowNode function = new FlowNode();
        forEach(
                lambda.parameters(),
                (parameter, i) -> function.get(new FlowNode.Parameter(i)).join(node(parameter)));
        returns(function, lambda.body());
        return function;
    }

    /** By position. */
    private IntFunction<FlowNode> results(Expr expression) {
        if (!(expression.withoutParentheses() instanceof Expr.Call call)) {
            FlowNode only = node(expression);
            return _ -> only;
        }
        List<FlowNode> arguments = Each.map(call.arguments(), this::node);
        IntFunction<FlowNode> results = declared(call.callee())
                .map(function -> call(function, arguments))
                .orElseGet(() -> builtIn(call, arguments));
        return isPlain(call) ? _ -> new FlowNode() : results;
    }

    private static IntFunction<FlowNode> call(FlowNode function, List<FlowNode> arguments) {
        forEach(
                arguments,
                (argument, i) -> function.get(new FlowNode.Parameter(i)).join(argument));
        return i -> function.get(new FlowNode.Result(i));
    }

    /** Most work field by field, on records that all have the same fields. */
    private IntFunction<FlowNode> builtIn(Expr.Call call, List<FlowNode> arguments) {
        String name = call.callee().text();
        if (name.equals("map") && !arguments.isEmpty()) {
            return map(call.arguments().getFirst(), arguments);
        } else if (name.equals("grad")) {
            return i -> i + 1 < arguments.size() ? arguments.get(i + 1) : new FlowNode();
        }
        FlowNode all = joined(arguments);
        if (IN_ORDER_OF_NAMES.contains(name)) {
            flow.flatten(all, call.callee().span());
        } else if (READING_NAMES.contains(name)) {
            read(all, call.span(), call);
        }
        return _ -> NEVER_A_RECORD.contains(name) && arguments.size() == 1 ? new FlowNode() : all;
    }

    private IntFunction<FlowNode> map(Expr function, List<FlowNode> arguments) {
        List<FlowNode> rows = arguments.subList(1, arguments.size());
        return function instanceof Expr.Name name && declared(name).isEmpty()
                ? builtIn(new Expr.Call(name, List.of(function), name.span()), rows)
                : call(arguments.getFirst(), rows);
    }

    private static FlowNode joined(List<FlowNode> nodes) {
        FlowNode all = new FlowNode();
        nodes.forEach(node -> node.join(all));
        return all;
    }

    private static <T> void forEach(List<T> items, ObjIntConsumer<T> action) {
        for (int i = 0; i < items.size(); i++) {
            action.accept(items.get(i), i);
        }
    }
}
