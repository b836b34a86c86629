package org.mg.dsl.check.body;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Merge;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Collects the returns of one def, and joins what they give into its results. */
public final class Returns {
    /**
     * @param mark stands in the steps until all the returns are known
     * @param loop the outermost one around it
     */
    private record Exit(Step.Jump mark, List<Operand> values, Optional<Loop> loop) {}

    private final Context context;
    private final Stmt.Def def;
    private final List<Optional<TypePattern>> declared;
    private final Symbol boundary;
    private final List<Exit> exits = new ArrayList<>();

    /** Before the parameters are declared, since they could hide a number that a result's type names. */
    public Returns(Context context, Stmt.Def def) {
        this(context, def, Each.map(def.results(), new Types(context)::declared));
    }

    private Returns(Context context, Stmt.Def def, List<Optional<TypePattern>> declared) {
        this.context = context;
        this.def = def;
        this.declared = declared;
        this.boundary = Symbol.unknownSize(def.span());
    }

    String defName() {
        return def.name().text();
    }

    Returns apart() {
        return new Returns(context, def, declared);
    }

    void add(Stmt.Return statement, Context place) {
        List<Operand> values = statement.values().size() == 1
                ? new Expressions(place).checkAll(statement.values().getFirst())
                : Each.map(statement.values(), place::check);
        List<Operand> invalid = List.of(new Operand(new Value.Invalid(), statement.span()));
        List<Operand> fitted = place.reporter().attempt(() -> conformed(values, statement.span(), place), invalid);
        Step.Jump mark =
                new Step.Jump(Step.Jump.Kind.RETURN, List.of(), place.steps().place(statement.span()));
        place.steps().add(mark);
        exits.add(new Exit(mark, fitted, place.enclosing().loops().stream().findFirst()));
    }

    private List<Operand> conformed(List<Operand> values, Span span, Context place) {
        if (declared.isEmpty() || (values.size() == 1 && values.getFirst().isInvalid())) {
            return values;
        }
        if (declared.size() != values.size()) {
            throw new Rejection(
                    Problem.RESULT_COUNT,
                    span,
                    "def " + def.name().text() + " declares " + Counts.of(declared.size(), "result") + ", but returns "
                            + values.size());
        }
        return Streams.zip(
                        values.stream(),
                        declared.stream(),
                        (value, type) -> value.with(place.reporter()
                                .attempt(
                                        () -> value.isInvalid() || type.isEmpty()
                                                ? new Value.Invalid()
                                                : type.get().conform(value, place.steps(), "result shape", "return"),
                                        new Value.Invalid())))
                .toList();
    }

    /** Whether some call could get to the end of these steps, the def's body. */
    public boolean isLacking(List<Step> body) {
        return exits.isEmpty() || (Jumps.reachesEnd(body) && context.enclosing().kind() != Enclosing.Kind.GENERIC_DEF);
    }

    public boolean isEmpty() {
        return exits.isEmpty();
    }

    /** Adds the body's steps, and gives its results. */
    public List<Value> finish(List<Step> body) {
        Steps steps = context.steps();
        if (exits.size() == 1 && body.getLast().equals(exits.getFirst().mark)) {
            steps.addAll(body.subList(0, body.size() - 1));
            return promised(Each.map(
                    exits.getFirst().values,
                    value -> value.with(context.reporter().attempt(() -> inferred(value), new Value.Invalid()))));
        }
        boolean isKnown = context.enclosing().kind() != Enclosing.Kind.GENERIC_DEF
                && !Each.any(exits, exit -> Each.any(exit.values, Operand::isInvalid));
        return isKnown ? context.reporter().attempt(() -> merged(body), Calls.INVALID) : Calls.INVALID;
    }

    private Value inferred(Operand result) {
        if (def.isGeneric() || result.isInvalid()) {
            return result.value();
        }
        if (result.value() instanceof Value.Num) {
            throw new Rejection(
                            Problem.WRONG_KIND,
                            result.span(),
                            "def " + def.name().text() + ": a function must return a matrix, not a scalar")
                    .hint("declare the result as '-> tensor[]', or write [[...]] around it");
        }
        return context.steps().tensors(result);
    }

    /** What a declared type calls {@code ?} stays so for the callers. */
    private List<Value> promised(List<Operand> results) {
        return IntStream.range(0, results.size())
                .mapToObj(i -> declared.isEmpty() || results.get(i).isInvalid()
                        ? results.get(i).value()
                        : declared.get(i).orElseThrow().hidingSizes(results.get(i), context.steps()))
                .toList();
    }

    private List<Value> merged(List<Step> body) {
        Steps steps = context.steps();
        Exit first = exits.getFirst();
        List<List<Operand>> values = new ArrayList<>();
        List<List<Step>> hidings = new ArrayList<>();
        boolean anyInLoop = Each.any(exits, exit -> exit.loop.isPresent());
        for (Exit exit : exits) {
            requireSameCount(first, exit);
            // Once hidden, sizes that are declared as `?` may differ. But a loop must know what it will hand out.
            hidings.add(steps.nested(() -> values.add(
                    anyInLoop
                            ? exit.values
                            : Streams.zip(exit.values.stream(), promised(exit.values).stream(), Operand::with)
                                    .toList())));
        }
        Merge merge = new Merge(steps, exits.size(), boundary);
        String differ = "def " + def.name().text() + " returns different shapes";
        List<Operand> results = IntStream.range(0, first.values.size())
                .mapToObj(i -> first.values
                        .get(i)
                        .with(merge.agreeing(
                                Each.map(values, way -> way.get(i)),
                                "mg.return: " + differ,
                                (one, other) -> new Rejection(
                                                Problem.BRANCH_SHAPES,
                                                other.span(),
                                                differ + ": " + one.shape() + " and " + other.shape())
                                        .showing(one, other))))
                .toList();
        requireKnownBeforeLoops(merge);
        IdentityHashMap<Step, List<Step>> endings = new IdentityHashMap<>();
        for (int way = 0; way < exits.size(); way++) {
            Step.Block ending = merge.ending(way);
            Step jump = new Step.Jump(
                    Step.Jump.Kind.RETURN, ending.yields(), exits.get(way).mark.span());
            endings.put(exits.get(way).mark, Each.concat(hidings.get(way), Each.concat(ending.steps(), List.of(jump))));
        }
        steps.add(new Step.Returning(
                replaced(body, endings),
                merge.results(),
                merge.sizes(),
                steps.place(def.name().span())));
        return promised(results);
    }

    private void requireSameCount(Exit first, Exit other) {
        if (other.values.size() != first.values.size()) {
            throw new Rejection(
                            Problem.RESULT_COUNT,
                            other.mark.span(),
                            "def " + def.name().text() + " returns " + Counts.of(other.values.size(), "result")
                                    + " here, but " + first.values.size() + " above")
                    .label(first.mark.span(), Counts.of(first.values.size(), "result"));
        }
    }

    /** A loop carries what it will return, so those shapes cannot change from one iteration to the next. */
    private void requireKnownBeforeLoops(Merge merge) {
        Map<Loop, List<Shape>> ofLoops = new HashMap<>();
        for (int way = 0; way < exits.size(); way++) {
            List<Shape> shapes = Each.map(merge.ending(way).yields(), Variable::shape);
            Loop loop = exits.get(way).loop.orElse(null);
            if (loop != null
                    && (Each.any(shapes, shape -> Each.any(shape.dims(), dim -> !dim.isOlderThan(loop.boundary())))
                            || !ofLoops.computeIfAbsent(loop, _ -> shapes).equals(shapes))) {
                throw new Rejection(
                                Problem.BRANCH_SHAPES,
                                exits.get(way).mark.span(),
                                "what a loop returns must have one shape, which is known before the loop")
                        .showing(exits.get(way).values.toArray(Operand[]::new))
                        .hint("carry its position out of the loop with break, and return after that");
            }
        }
    }

    private static List<Step> replaced(List<Step> steps, IdentityHashMap<Step, List<Step>> endings) {
        UnaryOperator<Step.Block> inBlock = block -> new Step.Block(replaced(block.steps(), endings), block.yields());
        return steps.stream()
                .flatMap(step -> switch (step) {
                    case Step.If choice ->
                        Stream.of(new Step.If(
                                choice.condition(),
                                inBlock.apply(choice.then()),
                                inBlock.apply(choice.otherwise()),
                                choice.results(),
                                choice.sizes(),
                                choice.span()));
                    case Step.Loop loop ->
                        Stream.of(new Step.Loop(
                                loop.counter(),
                                loop.count(),
                                loop.counting(),
                                loop.carries(),
                                replaced(loop.body(), endings),
                                loop.span()));
                    default -> endings.getOrDefault(step, List.of(step)).stream();
                })
                .toList();
    }
}
