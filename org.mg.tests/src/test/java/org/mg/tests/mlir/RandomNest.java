package org.mg.tests.mlir;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.util.Each;
import org.mg.tests.mlir.RandomNests.Value;

/** A {@code linalg.generic} on small whole numbers, so that any order of its sums gives the same result. */
final class RandomNest {
    /** A constant, plus a multiple of each loop. */
    private record Subscript(List<Integer> factors, int constant) {
        int at(int[] point) {
            return constant
                    + IntStream.range(0, point.length)
                            .map(i -> factors.get(i) * point[i])
                            .sum();
        }

        @Override
        public String toString() {
            return constant
                    + join(factors.size(), i -> factors.get(i) == 0 ? "" : " + d" + i + " * " + factors.get(i), "");
        }
    }

    /** An output's {@code data} changes as the points are visited. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Operand(Value value, List<Subscript> map, String element, double[] data) {
        int offset(int[] point) {
            int offset = 0;
            for (int axis = 0; axis < map.size(); axis++) {
                offset = offset * value.shape().get(axis) + map.get(axis).at(point);
            }
            return offset;
        }
    }

    private record Scalar(String name, ToDoubleFunction<int[]> value) {}

    private final RandomNests function;
    private final SplittableRandom random;
    private final int[] extents;
    private final boolean isProducer;

    /** Without strides and sums of loops, which keep a nest from being one kernel. */
    private final boolean isPlain;

    private final boolean[] isReduction;
    private final List<Operand> inputs = new ArrayList<>();
    private final List<Operand> outputs = new ArrayList<>();
    private final StringBuilder payload = new StringBuilder();
    private final List<Scalar> yields = new ArrayList<>();

    private RandomNest(RandomNests function, int[] extents, boolean isProducer) {
        this.function = function;
        this.random = function.random;
        this.extents = extents;
        this.isProducer = isProducer;
        this.isPlain = random.nextInt(3) > 0;
        this.isReduction = new boolean[extents.length];
        // The first input gives each loop its length.
        inputs.add(operand(allLoops(), false));
        while (inputs.size() < 3 && random.nextInt(3) > 0) {
            inputs.add(operand(
                    Stream.generate(this::anySubscript).limit(random.nextInt(3)).toList(), false));
        }
    }

    static RandomNest consumer(RandomNests function) {
        int[] sizes = {1, 2, 3, 3, 4, 5, 9, 17};
        SplittableRandom random = function.random;
        RandomNest nest = new RandomNest(
                function,
                random.ints(random.nextInt(1, 4), 0, sizes.length)
                        .map(i -> sizes[i])
                        .toArray(),
                false);
        nest.addOutputs();
        return nest;
    }

    /** Of a tensor of this shape, which it may write only in part. */
    static RandomNest producer(RandomNests function, List<Integer> shape) {
        SplittableRandom random = function.random;
        List<Integer> axes =
                new ArrayList<>(IntStream.range(0, shape.size()).boxed().toList());
        if (shape.isEmpty() || random.nextInt(3) == 0) {
            axes.add(-1);
        }
        Collections.shuffle(axes, random);
        int[] extents = axes.stream()
                .mapToInt(axis -> axis < 0
                        ? random.nextInt(1, 6)
                        : Math.max(1, shape.get(axis) - (random.nextInt(6) == 0 ? 1 : 0)))
                .toArray();
        RandomNest nest = new RandomNest(function, extents, true);
        IntStream.range(0, extents.length).forEach(loop -> nest.isReduction[loop] = axes.get(loop) < 0);
        List<Subscript> map = IntStream.range(0, shape.size())
                .mapToObj(axis -> nest.along(axes.indexOf(axis), 1, shape.get(axis) - extents[axes.indexOf(axis)]))
                .toList();
        nest.outputs.add(nest.operand(map, shape, true));
        nest.yields.add(nest.step(element(nest.outputs.getFirst()), nest.term(1)));
        return nest;
    }

    private void addOutputs() {
        List<Subscript> parallel = new ArrayList<>();
        for (int loop = 0; loop < extents.length; loop++) {
            isReduction[loop] = random.nextInt(3) == 0;
            if (!isReduction[loop]) {
                parallel.add(random.nextInt(4) == 0 ? along(loop, stride(), 20) : along(loop, 1, 0));
            }
        }
        if (random.nextInt(5) == 0) {
            parallel.add(parallel.isEmpty() || random.nextBoolean() ? along(0, 0, pick(0, 2)) : parallel.getFirst());
        }
        if (!isPlain && !parallel.isEmpty() && random.nextBoolean()) {
            // Several points then write one element, as in a transposed convolution.
            parallel.set(
                    0,
                    new Subscript(
                            Each.map(parallel.getFirst().factors, factor -> factor == 0 ? stride() : factor), 40));
        }
        Scalar term = term(2);
        outputs.add(operand(parallel, true));
        Scalar old = element(outputs.getFirst());
        yields.add(step(old, term));
        if (random.nextInt(3) == 0) {
            // It may keep what the first one passes through, as a running sum does.
            outputs.add(operand(random.nextBoolean() ? allLoops() : parallel, true));
            yields.add(step(
                    element(outputs.getLast()),
                    List.of(term, old, yields.getFirst()).get(random.nextInt(3))));
        }
    }

    private int pick(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private int stride() {
        return isPlain ? 1 : pick(1, 1, 1, 2, -1);
    }

    private Subscript along(int loop, int factor, int constant) {
        List<Integer> factors = new ArrayList<>(Collections.nCopies(extents.length, 0));
        factors.set(loop, factor);
        return new Subscript(factors, constant);
    }

    private List<Subscript> allLoops() {
        return IntStream.range(0, extents.length)
                .mapToObj(loop -> along(loop, 1, 0))
                .toList();
    }

    private Subscript anySubscript() {
        int loop = random.nextInt(extents.length);
        if (random.nextBoolean()) {
            return along(loop, 1, 0);
        }
        Subscript sum = along(loop, pick(0, 1, 1, 1) * stride(), extents[loop]);
        int other = random.nextInt(extents.length);
        sum.factors.set(other, sum.factors.get(other) + (isPlain ? 0 : pick(0, 1)));
        return sum;
    }

    private Operand operand(List<Subscript> subscripts, boolean isOutput) {
        List<Subscript> map = new ArrayList<>(subscripts);
        if (random.nextBoolean()) {
            Collections.shuffle(map, random);
        }
        return operand(map, Each.map(map, this::length), isOutput);
    }

    private Operand operand(List<Subscript> map, List<Integer> shape, boolean isOutput) {
        Value value = isOutput && random.nextInt(3) == 0 ? function.zeros(shape) : function.operand(shape, !isProducer);
        return new Operand(value, map, function.fresh(), value.data().clone());
    }

    private int length(Subscript subscript) {
        int[] last = IntStream.range(0, extents.length)
                .map(i -> subscript.factors.get(i) > 0 ? extents[i] - 1 : 0)
                .toArray();
        return subscript.at(last) + 1 + (subscript.constant == 0 ? 0 : random.nextInt(2));
    }

    private static Scalar element(Operand operand) {
        return new Scalar(operand.element, point -> operand.data[operand.offset(point)]);
    }

    private Scalar step(Scalar old, Scalar term) {
        return random.nextInt(isProducer ? 2 : 5) == 0
                ? term
                : random.nextBoolean() ? apply(pick(0, 0, 0, 1, 2, 3), old, term) : apply(pick(0, 0, 1, 2), term, old);
    }

    private Scalar term(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return apply(pick(0, 1, 2, 3, 4, 4, 4), term(depth - 1), term(depth - 1));
        } else if (random.nextInt(6) > 0) {
            return element(inputs.get(random.nextInt(inputs.size())));
        }
        int loop = random.nextInt(extents.length);
        String whole = add("arith.index_cast " + add("linalg.index " + loop + " : index") + " : index to i64");
        return new Scalar(add("arith.sitofp " + whole + " : i64 to f64"), point -> point[loop]);
    }

    private Scalar apply(int operation, Scalar left, Scalar right) {
        String name = List.of("addf", "subf", "maximumf", "minimumf", "mulf").get(operation);
        return new Scalar(add("arith." + name + " " + left.name + ", " + right.name + " : f64"), point -> {
            double a = left.value.applyAsDouble(point);
            double b = right.value.applyAsDouble(point);
            return new double[] {a + b, a - b, Math.max(a, b), Math.min(a, b), a * b}[operation];
        });
    }

    private String add(String operation) {
        String name = function.fresh();
        payload.append("  " + name + " = " + operation + "\n");
        return name;
    }

    /** Adds the operation to its function, and gives its results, from visiting each point in order. */
    List<Value> write() {
        visit(new int[extents.length], 0);
        List<Value> results =
                Each.map(outputs, output -> new Value(function.fresh(), output.value.shape(), output.data));
        List<Operand> operands = Each.concat(inputs, outputs);
        function.line("""
                %s = linalg.generic {indexing_maps = [%s], iterator_types = [%s]}
                    ins(%s : %s) outs(%s : %s) {
                ^bb0(%s):
                %s  linalg.yield %s : %s
                } -> (%s)""".formatted(
                        list(results, Value::name),
                        list(operands, this::map),
                        join(extents.length, loop -> isReduction[loop] ? "\"reduction\"" : "\"parallel\"", ", "),
                        list(inputs, input -> input.value.name()),
                        types(inputs),
                        list(outputs, output -> output.value.name()),
                        types(outputs),
                        list(operands, operand -> operand.element + ": f64"),
                        payload,
                        list(yields, Scalar::name),
                        list(yields, _ -> "f64"),
                        types(outputs)));
        return results;
    }

    private String types(List<Operand> operands) {
        return list(operands, operand -> function.type(operand.value.shape()));
    }

    private String map(Operand operand) {
        return "affine_map<(" + join(extents.length, loop -> "d" + loop, ", ") + ") -> ("
                + list(operand.map, Subscript::toString) + ")>";
    }

    private void visit(int[] point, int loop) {
        if (loop == extents.length) {
            List<Double> values = Each.map(yields, next -> next.value.applyAsDouble(point));
            for (int i = 0; i < outputs.size(); i++) {
                outputs.get(i).data[outputs.get(i).offset(point)] = values.get(i);
            }
            return;
        }
        for (int i = 0; i < extents[loop]; i++) {
            point[loop] = i;
            visit(point, loop + 1);
        }
    }

    private static <T> String list(List<T> items, Function<T, String> spelling) {
        return String.join(", ", Each.map(items, spelling));
    }

    private static String join(int count, IntFunction<String> item, String separator) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }
}
