package org.mg.tests.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.codegen.grad.Gradients;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.translate.Translator;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** The random programs use all of the language. */
class ConstructsTest {
    /** Random programs read no tables. DataTest compares these across the devices. */
    private static final Set<String> FOR_DATA = Set.of(
            "table", "matrix", "without", "codes", "levels", "load_bytes", "bytes", "text", "nonzero", "drop_missing");

    private static final List<String> SAMPLE = soundPrograms(3000).toList();

    private static Stream<String> soundPrograms(int seeds) {
        return LongStream.range(0, seeds)
                .mapToObj(RandomProgram::of)
                .filter(program -> program.isSound() && program.markedLines().isEmpty())
                .map(RandomProgram::text);
    }

    private static boolean turnsUp(String regex) {
        return SAMPLE.stream()
                .anyMatch(Pattern.compile(regex, Pattern.MULTILINE).asPredicate());
    }

    @Test
    void everyBuiltInTurnsUp() {
        assertThat(FrontEnd.get().builtins())
                .extracting(FunctionDoc::name)
                .allMatch(name -> FOR_DATA.contains(name) || turnsUp("\\b" + name + "\\("));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " is ", textBlock = """
            else if                  is } else if .*\\{$
            else                     is } else \\{$
            a decided if             is if rank\\(
            while                    is while done.* and
            while true               is while true
            break                    is ^ +break$
            continue                 is ^ +continue$
            and in a condition       is if .*\\(j\\d+ < \\S+ and
            or in a condition        is if .*\\(j\\d+ >= \\S+ or
            not in a condition       is if not
            elementwise or and not   is let .* or not
            range with a start       is range\\(\\d, \\w+\\)
            range with a step        is range\\(\\d, \\w+, 2\\)
            range downwards          is range\\(.*, -1, -2\\)
            range of a tensor        is range\\(floor
            a nested record          is \\{inner: \\{
            a spread                 is \\{\\.\\.\\.q
            a field by its name only is \\{m\\d+, b:
            a field in brackets      is \\["inner"]\\[
            an operation on records  is } \\* \\{
            a reduction of a record  is \\bnorm\\(\\{
            a layer of a stack       is let q\\d+ = q\\d+\\[i\\d+]
            grad by a record         is grad\\(.*, q\\d+\\)
            grad by a field          is grad\\(.*, q\\d+\\.\\w+\\)
            printing a record        is print "record", q
            a named type in a def    is def .*: Type\\d+\\)
            a named type in a let    is let q\\d+: Type
            a def as an argument     is \\b(f\\d+|map)\\(f\\d+,
            a built-in as one        is \\bf\\d+\\((tanh|abs)[,)]
            a lambda as one          is \\bf\\d+\\(p\\d+ =>
            a function passed on     is twice\\(op\\d+,
            map of two inputs        is map\\(\\(p\\d+, p\\d+\\) =>
            map over no rows         is map\\(p\\d+ => .*(none|width),
            a param from outside     is ^param .* given
            a param at its default   is ^param width = \\d+$
            an f-string              is print f".*:\\.3f}
            a picture                is ^ *(plot|scatter|image) f"
            print in a def           is ^def .*\\{\\n( .*\\n)* +print
            assert in a def          is ^def .*\\{\\n( .*\\n)* +assert
            reshape with -1          is reshape\\(.*, -1, [st]\\)
            a dimension 2 * h        is def .*tensor\\[\\(2 \\* n
            a dimension n + 1        is def .*tensor\\[\\(n\\d+ \\+ 1
            a slice with a step      is ::2]
            a slice backwards        is :0:-3]
            a window at a tensor     is \\[(j\\d+):\\1 \\+
            """)
    void everySpellingTurnsUp(String name, String regex) {
        assertThat(turnsUp(regex)).as(name).isTrue();
    }

    /** The constructs with a derivative of their own, and the order of derivative that must go through each. */
    private enum Construct {
        IF(2, Step.If.class::isInstance),
        IF_THAT_DECIDES_A_SIZE(
                1, step -> step instanceof Step.If choice && !choice.sizes().isEmpty()),
        WHILE(2, step -> step instanceof Step.Loop loop && loop.count().isEmpty()),
        BREAK(2, step -> step instanceof Step.Loop loop && loop.count().isPresent() && has(loop, Step.Jump.Kind.BREAK)),
        CONTINUE(2, step -> step instanceof Step.Loop loop && has(loop, Step.Jump.Kind.CONTINUE)),
        STEPPED_LOOP(
                2, step -> step instanceof Step.Loop loop && loop.counting().step() != 1),
        EARLY_RETURN(2, Step.Returning.class::isInstance),
        RETURN_FROM_NESTED_LOOPS(
                1, around(Step.Loop.class, step -> step instanceof Step.Loop loop && has(loop, Step.Jump.Kind.RETURN))),
        PUT_IN_A_BRANCH_IN_A_LOOP(2, around(Step.Loop.class, around(Step.If.class, computes(Operation.Put.class)))),
        STEPPED_SLICE(
                2,
                step -> step instanceof Step.Compute(var _, Operation.Slice(var cuts), var _, var _)
                        && Each.any(cuts, cut -> Math.abs(cut.step()) > 1)),
        ALGORITHM_ON_VECTORS(
                2, step -> step instanceof Step.Apply apply && apply.algorithm().isOnVectors()),
        ALGORITHM_ON_MATRICES(
                2,
                step -> step instanceof Step.Apply apply && !apply.algorithm().isOnVectors()),
        WINDOWS(2, computes(Operation.Windows.class)),
        MAP_OF_AN_ALGORITHM(1, around(Step.Mapping.class, Step.Apply.class::isInstance)),
        MAP(2, Step.Mapping.class::isInstance),
        MAP_OF_A_PRODUCT(1, around(Step.Mapping.class, computes(Operation.Einsum.class))),
        MAP_OF_A_GATHER(1, around(Step.Mapping.class, computes(Operation.Take.class))),
        MAP_OF_A_CALL(1, around(Step.Mapping.class, Step.Call.class::isInstance)),
        MAP_OF_A_LOOP(1, around(Step.Mapping.class, Step.Loop.class::isInstance)),
        MAP_OF_AN_IF(1, around(Step.Mapping.class, Step.If.class::isInstance)),
        MAP_OF_A_GRAD(1, around(Step.Mapping.class, Step.Grad.class::isInstance)),
        MAP_OF_A_MAP(1, around(Step.Mapping.class, Step.Mapping.class::isInstance));

        private final int order;

        @SuppressWarnings("ImmutableEnumChecker") // None has a state.
        private final Predicate<Step> test;

        Construct(int order, Predicate<Step> test) {
            this.order = order;
            this.test = test;
        }

        private static boolean has(Step.Loop loop, Step.Jump.Kind kind) {
            return Each.any(Jumps.outOf(loop.body()), jump -> jump.kind() == kind);
        }

        private static Predicate<Step> computes(Class<? extends Operation> kind) {
            return step -> step instanceof Step.Compute compute && kind.isInstance(compute.operation());
        }

        private static Predicate<Step> around(Class<? extends Step> kind, Predicate<Step> inner) {
            return step -> kind.isInstance(step) && withInner(step).skip(1).anyMatch(inner);
        }
    }

    @Tag("slow")
    @Test
    void gradientsGoThroughEachConstruct() {
        Set<Construct> missing = EnumSet.allOf(Construct.class);
        Folder folder = Folder.create(Path.of("target", "constructs"));
        FrontEnd frontEnd = FrontEnd.get();
        soundPrograms(12_000)
                .filter(text -> text.contains("grad("))
                .takeWhile(_ -> !missing.isEmpty())
                .map(text -> frontEnd.checkForCompiling(frontEnd.parse(folder.source(text))))
                .filter(program -> !program.hasErrors())
                .forEach(program -> missing.removeIf(differentiatedIn(program.main())));

        assertThat(missing).isEmpty();
    }

    private static Predicate<Construct> differentiatedIn(Definition main) {
        Map<Span, Integer> orders = new HashMap<>();
        Program expanded = Gradients.expand(
                new Program(List.of(), Optional.of(new Translator(ElementType.F64, false, false).function(main))));
        noteOrders(expanded.main().orElseThrow().body(), 0, orders);
        return construct -> main.body().stream()
                .flatMap(ConstructsTest::withInner)
                .filter(construct.test)
                .flatMap(ConstructsTest::withInner)
                .anyMatch(step -> orders.getOrDefault(step.span().alone(), 0) >= construct.order);
    }

    /** For each place in the source, the most gradients that a chain of calls to it names. */
    private static void noteOrders(Block block, int outer, Map<Span, Integer> orders) {
        for (Op op : block.ops()) {
            int own = Each.positions(
                            op.span().callers().frames(), frame -> frame.what().contains("gradient"))
                    .size();
            orders.merge(op.span().alone(), outer + own, Math::max);
            int inside = op.kind() instanceof OpKind.If ? outer : outer + own;
            op.kind().regions().forEach(region -> noteOrders(region.block(), inside, orders));
            if (op.kind() instanceof OpKind.Call call) {
                noteOrders(call.callee().body(), inside, orders);
            }
        }
    }

    /** The step, and then those in its blocks and in the def that it calls. */
    private static Stream<Step> withInner(Step step) {
        List<List<Step>> blocks =
                step instanceof Step.Call call ? List.of(call.callee().body()) : step.blocks();
        return Stream.concat(
                Stream.of(step), blocks.stream().flatMap(List::stream).flatMap(ConstructsTest::withInner));
    }
}
