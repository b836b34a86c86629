package org.mg.tests;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;

/** Writes a well-shaped program of matrices. Its values stay near 1, so that rounding cannot grow. */
final class RandomProgram {
    private static final List<String> SIZES = List.of("1", "2", "3", "7", "9", "33", "s", "t");

    private record Matrix(String text, String rows, String columns) {}

    private final Random random;
    private final StringBuilder out = new StringBuilder();
    private List<Matrix> names = new ArrayList<>();
    private int serial;

    private RandomProgram(long seed) {
        random = new Random(seed);
    }

    static String of(long seed) {
        RandomProgram program = new RandomProgram(seed);
        program.out.append("""
                def typed(a: tensor[r x c], b: tensor[r x c]) = a - b * row_mean(a)
                def loose(a: tensor[?x?], b: tensor[?x?]) = tanh(a + b)
                def generic(a, k) = sin(a * k)
                def first(a, b) = generic(a, 1) * stop_gradient(mean(generic(a, mean(b))))
                for outer in range(2) {
                let s_like: tensor[s] = ones(outer * 4 + 1 + outer // 5)
                let t_like: tensor[t] = ones(6 - outer * 2 + outer // 5)
                """);
        program.block(10, 0);
        program.names.forEach(name -> program.line("print " + name.text));
        return program.out.append("}\n").toString();
    }

    private void block(int statements, int depth) {
        for (int i = 0; i < statements; i++) {
            int choice = names.isEmpty() ? 9 : random.nextInt(10);
            if (choice <= 1 && depth < 2) {
                loop(depth);
            } else if (choice <= 3 || (depth > 0 && choice <= 7)) {
                Matrix old = pick(names);
                line("let " + old.text + " = " + expression(old.rows, old.columns, 2));
            } else if (choice <= 6) {
                Matrix input = pick(names);
                bind(
                        input.rows,
                        input.columns,
                        "tanh(grad(mean(" + expression(size(), size(), 2) + " * mean(" + pick(names).text + ")), "
                                + input.text + "))");
            } else {
                String rows = size();
                String columns = size();
                bind(rows, columns, expression(rows, columns, 3));
            }
        }
    }

    private void loop(int depth) {
        List<Matrix> outside = List.copyOf(names);
        line("for i" + depth + " in range(" + pick(List.of("0", "1", "3", "outer + 1")) + ") {");
        block(3, depth + 1);
        line("}");
        names = new ArrayList<>(outside);
    }

    private void bind(String rows, String columns, String value) {
        names.add(new Matrix("m" + serial++, rows, columns));
        line("let " + names.getLast().text + ": tensor[" + rows + " x " + columns + "] = " + value);
    }

    private String expression(String r, String c, int depth) {
        if (depth == 0) {
            List<Matrix> fitting = names.stream()
                    .filter(name -> name.rows.equals(r) && name.columns.equals(c))
                    .toList();
            return fitting.isEmpty() || random.nextInt(8) == 0 ? leaf(r, c) : pick(fitting).text;
        }
        BinaryOperator<String> part = (rows, columns) -> expression(rows, columns, random.nextInt(depth));
        String k = size();
        return switch (random.nextInt(21)) {
            case 0 -> "(" + part.apply(r, c) + " - " + part.apply(r, c) + ") / 2";
            case 1 -> "(" + part.apply(r, "1") + " * " + part.apply("1", c) + ")";
            case 2 ->
                "tanh(" + part.apply(r, c) + " + " + part.apply(pick(List.of(r, "1")), pick(List.of(c, "1"))) + ")";
            case 3, 4 -> "sin(" + part.apply(r, k) + " @ (" + part.apply(k, c) + ") / " + k + ")";
            case 5 -> "transpose(" + part.apply(c, r) + ")";
            case 6 -> "softmax(" + part.apply(r, c) + ", " + random.nextInt(2) + ")";
            case 7 ->
                "(" + pick(List.of("row_max", "row_mean")) + "(" + part.apply(r, k) + ") * " + part.apply(r, c) + ")";
            case 8 ->
                "(" + pick(List.of("col_max", "col_mean")) + "(" + part.apply(k, c) + ") * " + part.apply(r, c) + ")";
            case 9 -> "reshape(" + part.apply(c, r) + ", " + r + ", " + c + ")";
            case 10 ->
                "put(" + part.apply(r, c) + ", " + pick(List.of("0", "-1")) + ", (" + part.apply(k, c) + ")[-1])";
            case 11 -> "concat((" + part.apply(r, c) + ")[:, 1:], (" + part.apply(r, k) + ")[:, :1], 1)";
            case 12 -> "take(" + part.apply(k, c) + ", floor(uniform(1, " + r + ") * " + k + "))";
            case 13 -> "take_along(" + part.apply(r, k) + ", floor(uniform(2, " + r + ", " + c + ") * " + k + "), 1)";
            case 14 -> "typed(" + part.apply(r, c) + ", " + part.apply(r, c) + ") / 2";
            case 15 -> "reshape(loose(" + part.apply(r, c) + ", " + part.apply(r, c) + "), " + r + ", " + c + ")";
            case 16 ->
                "generic(" + part.apply(r, c) + ", " + pick(List.of("0.5", "outer", "mean(" + part.apply(k, k) + ")"))
                        + ")";
            case 18, 19 ->
                "first(" + part.apply(r, c) + ", "
                        + pick(names.isEmpty() ? List.of("[1]") : Lists.transform(names, Matrix::text)) + ")";
            case 17 -> "[" + part.apply(r, c) + ", " + part.apply(r, c) + "][outer]";
            default ->
                "sin(einsum(\"kk,ik,kj->ij\", " + part.apply(k, k) + ", " + part.apply(r, k) + ", " + part.apply(k, c)
                        + ") / " + k + ")";
        };
    }

    private String leaf(String rows, String columns) {
        return names.isEmpty() || random.nextBoolean()
                ? "uniform(" + serial++ + ", " + rows + ", " + columns + ")"
                : "broadcast(mean(" + pick(names).text + "), " + rows + ", " + columns + ")";
    }

    private String size() {
        return names.isEmpty() || random.nextInt(3) == 0
                ? pick(SIZES)
                : random.nextBoolean() ? pick(names).rows : pick(names).columns;
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private void line(String text) {
        out.append(text).append('\n');
    }
}
