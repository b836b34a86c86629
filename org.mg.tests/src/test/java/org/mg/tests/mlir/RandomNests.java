package org.mg.tests.mlir;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** A seeded MLIR function: a {@link RandomNest}, and those that make its operands and may fuse with it. */
public final class RandomNests {
    private static final int MAX_PRODUCED = 1500;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Value(String name, List<Integer> shape, double[] data) {}

    final SplittableRandom random;
    private final boolean isDynamic;
    private final StringBuilder text = new StringBuilder();
    private final List<Value> values = new ArrayList<>();
    private final List<double[]> printed = new ArrayList<>();
    private int names;

    public RandomNests(long seed) {
        random = new SplittableRandom(seed);
        isDynamic = random.nextBoolean();
        List<Value> results = RandomNest.consumer(this).write();
        results.forEach(this::print);
        // Operands must be unchanged, but one that nothing else reads may be overwritten or never stored.
        values.stream().filter(_ -> random.nextInt(4) == 0).forEach(this::print);
    }

    /** A new tensor, or one that is in use already. */
    Value operand(List<Integer> shape, boolean mayProduce) {
        int count = shape.stream().reduce(1, Math::multiplyExact);
        Optional<Value> known =
                values.stream().filter(value -> value.shape.equals(shape)).findFirst();
        if (mayProduce && known.isPresent() && random.nextInt(3) == 0) {
            return known.get();
        }
        Value value = mayProduce && count <= MAX_PRODUCED && random.nextBoolean()
                ? RandomNest.producer(this, shape).write().getFirst()
                : constant(shape, random.ints(count, -4, 5).asDoubleStream().toArray());
        values.addFirst(value);
        return value;
    }

    Value zeros(List<Integer> shape) {
        return constant(shape, new double[shape.stream().reduce(1, Math::multiplyExact)]);
    }

    private Value constant(List<Integer> shape, double[] data) {
        String dense = Arrays.stream(data).allMatch(number -> number == 0)
                ? "0.0"
                : Arrays.stream(data)
                        .mapToObj(number -> "%016X".formatted(Long.reverseBytes(Double.doubleToLongBits(number))))
                        .collect(joining("", "\"0x", "\""));
        String exact = type(shape, false);
        String constant = add("arith.constant dense<" + dense + "> : " + exact);
        return new Value(add("tensor.cast " + constant + " : " + exact + " to " + type(shape)), shape, data);
    }

    private void print(Value value) {
        line("mg.print " + value.name + " : " + type(value.shape));
        printed.add(value.data);
    }

    private String add(String operation) {
        String name = fresh();
        line(name + " = " + operation);
        return name;
    }

    void line(String line) {
        text.append(line.indent(2));
    }

    String fresh() {
        return "%v" + names++;
    }

    String type(List<Integer> shape) {
        return type(shape, isDynamic);
    }

    private static String type(List<Integer> shape, boolean isDynamic) {
        return shape.stream().map(size -> isDynamic ? "?x" : size + "x").collect(joining("", "tensor<", "f64>"));
    }

    public String function(String name) {
        return "func.func private @" + name + "() {\n" + text + "  return\n}\n";
    }

    /** What the function prints. */
    List<double[]> expected() {
        return printed;
    }
}
