package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;

/** The values of the symbols in one host routine, and code for the polynomials over them. */
final class SizeCode {
    private final Code code;
    private final Map<Symbol, Val> values = new HashMap<>();

    SizeCode(Code code) {
        this.code = code;
    }

    void bind(Symbol symbol, Val value) {
        values.put(symbol, value);
    }

    /** Binds the symbols to words that stand in a row. */
    void load(List<Symbol> symbols, Val array) {
        for (int i = 0; i < symbols.size(); i++) {
            bind(symbols.get(i), code.load(Type.I64, code.offset(array, i)));
        }
    }

    Val of(Dim size) {
        Val total = Val.of(0);
        for (Dim.Term term : size.terms()) {
            Val product = Val.of(term.coefficient());
            for (Symbol factor : term.factors()) {
                product =
                        code.mul(product, requireNonNull(values.get(factor), "a symbol is used before it is defined"));
            }
            total = code.add(total, product);
        }
        return total;
    }

    Val array(List<Dim> sizes) {
        return code.array(sizes.stream().map(this::of).toList());
    }

    Val count(Shape shape) {
        return shape.dims().stream().map(this::of).reduce(Val.of(1), code::mul);
    }

    Val holds(Condition condition) {
        Val left = of(condition.left());
        Val right = of(condition.right());
        return switch (condition.relation()) {
            case EQUAL -> code.eq(left, right);
            case NOT_EQUAL -> code.ne(left, right);
            case AT_MOST -> code.le(left, right);
            case PRODUCT_FITS ->
                code.lt(code.apply(Opcode.ABS, code.mul(code.toDouble(left), code.toDouble(right))), Val.real((double)
                        Dim.MAX_SIZE));
        };
    }

    Val apply(SizeOperator operator, Dim left, Dim right) {
        Val a = of(left);
        Val b = of(right);
        return switch (operator) {
            case ADD -> code.add(a, b);
            case SUB -> code.sub(a, b);
            case MUL -> code.mul(a, b);
            case MAX -> code.max(a, b);
            case MOD -> floorRemainder(a, b);
            case FLOORDIV -> code.div(code.sub(a, floorRemainder(a, b)), b);
        };
    }

    private Val floorRemainder(Val a, Val b) {
        return code.rem(code.add(code.rem(a, b), b), b);
    }
}
