package org.mg.dsl.fix;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Binary;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Changes that may make shapes fit. Most do not, and the checker weeds those out. */
record ShapeFixes(Site site) {
    private static final Pattern REDUCTION = Pattern.compile("(row|col)_(sum|max|mean)");

    /** Trying every pair of more would take too long. */
    private static final int MAX_SWAPPED = 6;

    private static final int MAX_CORRECTED = 16;

    Stream<Fix> all() {
        List<Span> tensors = site.operands().stream()
                .flatMap(this::withMembers)
                .filter(operand -> site.analysis().shape(operand).isPresent())
                .toList();
        return Stream.of(
                        site.binary().stream()
                                .flatMap(product -> change(product, Operator.TIMES, Operator.MATMUL, "matrix")),
                        tensors.stream().flatMap(this::otherReduction),
                        tensors.reversed().stream().flatMap(operand -> rearrange(operand).stream()),
                        site.binary().stream().flatMap(this::swapOperands),
                        site.binary().stream()
                                .flatMap(product -> change(product, Operator.MATMUL, Operator.TIMES, "elementwise")),
                        site.call().stream().flatMap(this::swapArguments),
                        site.types().flatMap(this::correctType),
                        broadcast(tensors).stream(),
                        site.operands().stream().flatMap(this::wrapNumber))
                .flatMap(fixes -> fixes);
    }

    /** The operand, or if that is written as a record, the values of its fields. */
    private Stream<Span> withMembers(Span operand) {
        return site.expression(operand).orElse(null) instanceof Expr.RecordLiteral record
                ? record.members().stream()
                        .flatMap(member -> withMembers(member.value().span()))
                : Stream.of(operand);
    }

    /** For {@code concat([a, b], 0)}, as NumPy has it. */
    Stream<Fix> unstack() {
        return Each.only(Expr.Call.class, site.expressions())
                .filter(call -> call.callee().text().equals("concat")
                        && call.arguments().size() == 2)
                .map(call -> call.arguments().getFirst())
                .filter(list -> (list instanceof Expr.Stack || list instanceof Expr.Numerals)
                        && list.span().contains(site.span()))
                .map(Expr::span)
                .map(list -> Fix.guess(
                        "Pass the tensors without the brackets",
                        new Edit(list, list.text().replaceAll("\\A\\[|,?\\s*]\\z", ""))));
    }

    private Stream<Fix> change(Binary product, Operator from, Operator to, String kind) {
        return site.analysis().tokens(product.between()).stream()
                .filter(token -> token.is(from.spelling()))
                .map(sign -> Fix.guess(
                        "Change '" + from.spelling() + "' to the " + kind + " product '" + to.spelling() + "'",
                        new Edit(sign.span(), to.spelling())));
    }

    private List<Fix> rearrange(Span operand) {
        String what = site.describe(operand);
        int rank = site.analysis().shape(operand).orElseThrow().rank();
        if (rank == 1) {
            String length = site.size(operand, 0);
            return List.of(
                    Fix.guess("Reshape " + what + " to a column", site.wrap(operand, "reshape", length, "1")),
                    Fix.guess("Reshape " + what + " to a row", site.wrap(operand, "reshape", "1", length)));
        }
        if (site.expression(operand).orElse(null) instanceof Expr.Call call
                && call.callee().text().equals("transpose")
                && call.arguments().size() == 1) {
            Expr inner = call.arguments().getFirst();
            String text = inner instanceof Expr.Chain
                    ? "(" + inner.span().text() + ")"
                    : inner.span().text();
            return List.of(Fix.guess("Do not transpose " + what, new Edit(operand, text)));
        }
        return List.of(Fix.guess("Transpose " + what, site.wrap(operand, "transpose")));
    }

    private Stream<Fix> swapOperands(Binary product) {
        String left =
                product.isFirst() ? product.left().text() : "(" + product.left().text() + ")";
        return Stream.of(product)
                .filter(_ -> product.operator() == Operator.MATMUL)
                .map(_ -> Fix.guess(
                        "Swap the operands",
                        new Edit(product.left(), product.right().text()),
                        new Edit(product.right(), left)));
    }

    private Stream<Fix> swapArguments(Expr.Call call) {
        List<Span> arguments = Each.map(call.arguments(), Expr::span);
        List<Fix> fixes = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            for (Span second : arguments.subList(i + 1, arguments.size())) {
                Span first = arguments.get(i);
                if (arguments.size() <= MAX_SWAPPED || first.equals(site.span()) || second.equals(site.span())) {
                    fixes.add(Fix.guess(
                            "Swap the arguments " + Fix.quoted(first) + " and " + Fix.quoted(second),
                            new Edit(first, second.text()),
                            new Edit(second, first.text())));
                }
            }
        }
        return fixes.stream();
    }

    /** Looks in the operand, and in the let that gave it its name. */
    private Stream<Fix> otherReduction(Span operand) {
        Stream<Expr.Call> written =
                Each.only(Expr.Call.class, site.expressions()).filter(call -> operand.contains(call.span()));
        Stream<Expr.Call> named = Each.only(
                Expr.Call.class,
                Nodes.expressions(site.firstValueOf(operand).stream().toList()));
        return Stream.concat(written, named).map(Expr.Call::callee).flatMap(callee -> {
            Matcher name = REDUCTION.matcher(callee.text());
            if (!name.matches()) {
                return Stream.empty();
            }
            String other = (name.group(1).equals("row") ? "col_" : "row_") + name.group(2);
            return Stream.of(
                    Fix.guess("Change '" + callee.text() + "' to '" + other + "'", new Edit(callee.span(), other)));
        });
    }

    private Stream<Fix> correctType(Stmt.Type type) {
        String whose = site.diagnostic().problem() == Problem.ARGUMENT_SHAPE ? "parameter's" : "declared";
        return site.analysis().values(site.span()).stream()
                .limit(1)
                .flatMap(value -> TypedTensor.in(site.analysis(), type, value))
                .filter(TypedTensor::differs)
                .limit(MAX_CORRECTED)
                .map(tensor -> Fix.guess(
                        "Change the " + whose + " type" + (tensor.path().isEmpty() ? "" : " of " + tensor.path())
                                + " to " + tensor.shape().asType(),
                        new Edit(tensor.type().span(), tensor.shape().asType())));
    }

    private List<Fix> broadcast(List<Span> operands) {
        if (site.diagnostic().problem() == Problem.OUTER_STRETCH && operands.size() == 2) {
            Span left = operands.getFirst();
            boolean isColumn = site.analysis().shape(left).orElseThrow().dim(1).is(1);
            Span right = operands.getLast();
            return List.of(Fix.guess(
                    "Broadcast explicitly",
                    site.wrap(
                            left,
                            "broadcast",
                            site.size(isColumn ? left : right, 0),
                            site.size(isColumn ? right : left, 1))));
        }
        return site.types()
                .filter(type ->
                        type instanceof Stmt.TensorType && !type.dimensions().isEmpty())
                .map(type -> Fix.guess(
                        "Broadcast " + Fix.quoted(site.span()) + " to "
                                + type.span().text(),
                        site.wrap(
                                site.span(),
                                "broadcast",
                                type.dimensions().stream()
                                        .map(dim -> dim.span().text())
                                        .toArray(String[]::new))))
                .toList();
    }

    private Stream<Fix> wrapNumber(Span operand) {
        return wrapNumber(site.analysis(), operand);
    }

    static Stream<Fix> wrapNumber(Analysis analysis, Span number) {
        return analysis.values(number).stream()
                .limit(1)
                .filter(value -> value instanceof Value.Num || value instanceof Value.Size)
                .map(_ -> new Fix(
                        "Wrap " + Fix.quoted(number) + " in [[ ]]",
                        List.of(new Edit(number, "[[" + number.text() + "]]")),
                        Fix.Kind.SAFE));
    }
}
