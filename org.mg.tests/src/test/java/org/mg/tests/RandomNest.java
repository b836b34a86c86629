package org.mg.tests;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.mg.dsl.util.Each;

/** A seeded {@code linalg.generic} on small whole numbers, so that any order of its sums gives the same result. */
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

    private record Operand(List<Subscript> map, List<Integer> shape, List<Double> data) {
        int offset(int[] point) {
            int offset = 0;
            for (int axis = 0; axis < shape.size(); axis++) {
                offset = offset * shape.get(axis) + map.get(axis).at(point);
            }
            return offset;
        }

        String type(boolean isDynamic) {
            return "tensor<" + join(shape.size(), axis -> isDynamic ? "?x" : shape.get(axis) + "x", "") + "f64>";
        }
    }

    private record Scalar(String name, ToDoubleFunction<int[]> value) {}

    private final StringBuilder payload = new StringBuilder();
    private final List<Scalar> yields = new ArrayList<>();
    private final SplittableRandom random;
    private final int[] extents;
    private final boolean[] isReduction;
    private final List<Operand> operands = new ArrayList<>();
    private final List<Operand> outputs = new ArrayList<>();
    private final boolean isDynamic;

    RandomNest(long seed) {
        random = new SplittableRandom(seed);
        isDynamic = random.nextBoolean();
        extents = IntStream.generate(() -> pick(1, 2, 3, 3, 4, 5, 9, 17))
                .limit(random.nextInt(1, 4))
                .toArray();
        isReduction = new boolean[extents.length];
        List<Subscript> all = new ArrayList<>();
        List<Subscript> parallel = new ArrayList<>();
        for (int loop = 0; loop < extents.length; loop++) {
            isReduction[loop] = random.nextInt(3) == 0;
            all.add(along(loop, 1, 0));
            if (!isReduction[loop]) {
                parallel.add(random.nextInt(4) == 0 ? along(loop, pick(1, 1, 2, -1), 20) : along(loop, 1, 0));
            }
        }
        if (random.nextInt(5) == 0) {
            parallel.add(parallel.isEmpty() || random.nextBoolean() ? along(0, 0, pick(0, 2)) : parallel.getFirst());
        }
        if (!parallel.isEmpty() && random.nextInt(3) == 0) {
            // Several points then write one element, as in a transposed convolution.
            List<Integer> factors = new ArrayList<>(parallel.getFirst().factors);
            factors.replaceAll(factor -> factor == 0 ? pick(0, 1, 1, 1, 2, -1) : factor);
            parallel.set(0, new Subscript(factors, 40));
        }
        // The first input gives each loop its length.
        operands.add(operand(all));
        while (operands.size() < 3 && random.nextInt(3) > 0) {
            operands.add(operand(IntStream.range(0, random.nextInt(3))
                    .mapToObj(_ -> anySubscript())
                    .toList()));
        }
        Scalar term = term(2);
        Scalar old = addOutput(parallel);
        yields.add(step(old, term));
        if (random.nextInt(3) == 0) {
            // It may keep what the first one passes through, as a running sum does.
            Scalar other = addOutput(random.nextBoolean() ? all : parallel);
            yields.add(step(other, List.of(term, old, yields.getFirst()).get(random.nextInt(3))));
        }
    }

    private Scalar addOutput(List<Subscript> subscripts) {
        Operand output = operand(subscripts);
        if (random.nextInt(3) == 0) {
            Collections.fill(output.data, 0.0);
        }
        outputs.add(output);
        operands.add(output);
        return element(operands.size() - 1);
    }

    private Scalar step(Scalar old, Scalar term) {
        return random.nextInt(5) == 0
                ? term
                : random.nextBoolean() ? apply(pick(0, 0, 0, 1, 2, 3), old, term) : apply(pick(0, 0, 1, 2), term, old);
    }

    private int pick(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private Subscript along(int loop, int factor, int constant) {
        List<Integer> factors = new ArrayList<>(Collections.nCopies(extents.length, 0));
        factors.set(loop, factor);
        return new Subscript(factors, constant);
    }

    private Subscript anySubscript() {
        int loop = random.nextInt(extents.length);
        if (random.nextBoolean()) {
            return along(loop, 1, 0);
        }
        Subscript sum = along(loop, pick(0, 1, 1, 2, -1), extents[loop]);
        int other = random.nextInt(extents.length);
        sum.factors.set(other, sum.factors.get(other) + pick(0, 1));
        return sum;
    }

    private Operand operand(List<Subscript> subscripts) {
        List<Subscript> map = new ArrayList<>(subscripts);
        Collections.shuffle(map, random);
        List<Integer> shape = map.stream().map(this::length).toList();
        int count = shape.stream().reduce(1, Math::multiplyExact);
        return new Operand(
                map,
                shape,
                new ArrayList<>(
                        random.ints(count, -4, 5).asDoubleStream().boxed().toList()));
    }

    private int length(Subscript subscript) {
        int[] last = IntStream.range(0, extents.length)
                .map(i -> subscript.factors.get(i) > 0 ? extents[i] - 1 : 0)
                .toArray();
        return subscript.at(last) + 1 + (subscript.constant == 0 ? 0 : random.nextInt(2));
    }

    private Scalar element(int position) {
        Operand operand = operands.get(position);
        return new Scalar("%x" + position, point -> operand.data.get(operand.offset(point)));
    }

    private Scalar term(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return apply(pick(0, 1, 2, 3, 4, 4, 4), term(depth - 1), term(depth - 1));
        } else if (random.nextInt(6) > 0) {
            return element(random.nextInt(operands.size()));
        }
        int loop = random.nextInt(extents.length);
        String whole = add("arith.index_cast " + add("linalg.index " + loop + " : index") + " : index to i64");
        return new Scalar(add("arith.sitofp " + whole + " : i64 to f64"), point -> point[loop]);
    }

    private Scalar apply(int function, Scalar left, Scalar right) {
        String name = List.of("addf", "subf", "maximumf", "minimumf", "mulf").get(function);
        return new Scalar(add("arith." + name + " " + left.name + ", " + right.name + " : f64"), point -> {
            double a = left.value.applyAsDouble(point);
            double b = right.value.applyAsDouble(point);
            return new double[] {a + b, a - b, Math.max(a, b), Math.min(a, b), a * b}[function];
        });
    }

    private String add(String operation) {
        String name = "%v" + payload.length();
        payload.append("    " + name + " = " + operation + "\n");
        return name;
    }

    /** A function of no arguments, which prints the results and then the destinations, which must be unchanged. */
    String function(String name) {
        int inputs = operands.size() - outputs.size();
        String results = join(outputs.size(), i -> "%result" + i, ", ");
        String destinations = join(outputs.size(), i -> "%t" + (inputs + i), ", ");
        String types = join(outputs.size(), i -> outputs.get(i).type(isDynamic), ", ");
        return """
                func.func private @%s() {
                %s  %s = linalg.generic {indexing_maps = [%s], iterator_types = [%s]}
                      ins(%s : %s) outs(%s : %s) {
                  ^bb0(%s):
                %s    linalg.yield %s : %s
                  } -> (%s)
                  mg.print %s, %s : %s, %s
                  return
                }
                """.formatted(
                        name,
                        join(operands.size(), this::constant, ""),
                        results,
                        join(operands.size(), this::map, ", "),
                        join(extents.length, loop -> isReduction[loop] ? "\"reduction\"" : "\"parallel\"", ", "),
                        join(inputs, i -> "%t" + i, ", "),
                        join(inputs, i -> operands.get(i).type(isDynamic), ", "),
                        destinations,
                        types,
                        join(operands.size(), i -> "%x" + i + ": f64", ", "),
                        payload,
                        join(yields.size(), i -> yields.get(i).name, ", "),
                        join(yields.size(), _ -> "f64", ", "),
                        types,
                        results,
                        destinations,
                        types,
                        types);
    }

    private String constant(int position) {
        Operand operand = operands.get(position);
        boolean isZero = operand.data.stream().allMatch(value -> value == 0);
        String bytes = join(
                operand.data.size(),
                i -> "%016X".formatted(Long.reverseBytes(Double.doubleToLongBits(operand.data.get(i)))),
                "");
        return "  %%c%1$d = arith.constant dense<%2$s> : %3$s\n  %%t%1$d = tensor.cast %%c%1$d : %3$s to %4$s\n"
                .formatted(
                        position, isZero ? "0.0" : "\"0x" + bytes + "\"", operand.type(false), operand.type(isDynamic));
    }

    private String map(int position) {
        List<Subscript> map = operands.get(position).map;
        return "affine_map<(" + join(extents.length, loop -> "d" + loop, ", ") + ") -> ("
                + join(map.size(), axis -> map.get(axis).toString(), ", ") + ")>";
    }

    /** What the function prints, from visiting each point in order. */
    List<double[]> expected() {
        List<double[]> before = Each.map(outputs, output -> Doubles.toArray(output.data));
        visit(new int[extents.length], 0);
        List<double[]> after = Each.map(outputs, output -> Doubles.toArray(output.data));
        for (int i = 0; i < outputs.size(); i++) {
            Collections.copy(outputs.get(i).data, Doubles.asList(before.get(i)));
        }
        return Each.concat(after, before);
    }

    private void visit(int[] point, int loop) {
        if (loop == extents.length) {
            List<Double> values = Each.map(yields, next -> next.value.applyAsDouble(point));
            for (int i = 0; i < outputs.size(); i++) {
                outputs.get(i).data.set(outputs.get(i).offset(point), values.get(i));
            }
            return;
        }
        for (int i = 0; i < extents[loop]; i++) {
            point[loop] = i;
            visit(point, loop + 1);
        }
    }

    private static String join(int count, IntFunction<String> item, String separator) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }
}
