package org.mg.dsl.shape;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dimension or another size: a polynomial in symbols, normalised so that equal polynomials are equal objects.
 * Arithmetic throws {@link ArithmeticException} when a coefficient overflows.
 */
public final class Dim {
    /** The most that a dimension, or a tensor's number of elements, can be. */
    public static final long MAX = 1L << 40;

    /** Every size stays below this in magnitude, so that the sum of two cannot overflow. */
    public static final long MAX_SIZE = 1L << 62;

    public static final Dim ZERO = new Dim(List.of());
    public static final Dim ONE = of(1);

    private static final Comparator<List<Symbol>> HIGHEST_FIRST = Comparator.<List<Symbol>>comparingInt(f -> -f.size())
            .thenComparing(Comparators.lexicographical(Comparator.<Symbol>naturalOrder()));

    /** The factors are sorted, with a symbol repeated for a power. */
    public record Term(long coefficient, List<Symbol> factors) {}

    private final List<Term> terms;

    // Nearly every dimension is static, and is asked so over and over.
    private final int degree;
    private final long leadingCoefficient;

    private Dim(List<Term> terms) {
        this.terms = terms;
        this.degree = terms.isEmpty() ? 0 : terms.getFirst().factors.size();
        this.leadingCoefficient = terms.isEmpty() ? 0 : terms.getFirst().coefficient;
    }

    public static Dim of(long value) {
        return value == 0 ? ZERO : new Dim(List.of(new Term(value, List.of())));
    }

    public static Dim of(Symbol symbol) {
        return new Dim(List.of(new Term(1, List.of(symbol))));
    }

    private static Dim sum(Stream<Term> terms) {
        Map<List<Symbol>, Long> collected = new TreeMap<>(HIGHEST_FIRST);
        terms.forEach(term -> collected.merge(term.factors, term.coefficient, Math::addExact));
        return new Dim(collected.entrySet().stream()
                .filter(entry -> entry.getValue() != 0)
                .map(entry -> new Term(entry.getValue(), entry.getKey()))
                .toList());
    }

    public Dim plus(Dim other) {
        if (is(0) || other.is(0)) {
            return is(0) ? other : this;
        }
        if (isStatic() && other.isStatic()) {
            return of(Math.addExact(value(), other.value()));
        }
        return sum(Stream.concat(terms.stream(), other.terms.stream()));
    }

    public Dim minus(Dim other) {
        return plus(other.times(of(-1)));
    }

    public Dim times(Dim other) {
        if (is(1) || other.is(1)) {
            return is(1) ? other : this;
        }
        if (isStatic() && other.isStatic()) {
            return of(Math.multiplyExact(value(), other.value()));
        }
        return sum(terms.stream()
                .flatMap(a -> other.terms.stream()
                        .map(b -> new Term(
                                Math.multiplyExact(a.coefficient, b.coefficient),
                                Stream.concat(a.factors.stream(), b.factors.stream())
                                        .sorted()
                                        .toList()))));
    }

    /** The quotient, if long division leaves nothing over. The divisor is not the constant 0. */
    public Optional<Dim> dividedExactlyBy(Dim divisor) {
        Term leading = divisor.terms.getFirst();
        Dim quotient = ZERO;
        Dim rest = this;
        while (!rest.terms.isEmpty()) {
            Term next = rest.terms.getFirst();
            List<Symbol> factors = new ArrayList<>(next.factors);
            if (next.coefficient % leading.coefficient != 0
                    || !leading.factors.stream().allMatch(factors::remove)) {
                return Optional.empty();
            }
            Dim step = new Dim(List.of(new Term(next.coefficient / leading.coefficient, List.copyOf(factors))));
            quotient = quotient.plus(step);
            rest = rest.minus(step.times(divisor));
        }
        return Optional.of(quotient);
    }

    /** With symbols replaced; those that the map lacks stay. */
    public Dim substitute(Map<Symbol, Dim> values) {
        if (isStatic() || symbols().noneMatch(values::containsKey)) {
            return this;
        }
        Dim total = ZERO;
        for (Term term : terms) {
            Dim product = of(term.coefficient);
            for (Symbol factor : term.factors) {
                product = product.times(values.getOrDefault(factor, of(factor)));
            }
            total = total.plus(product);
        }
        return total;
    }

    /** In wrapping arithmetic, which is right whenever the true value fits. */
    public long evaluate(ToLongFunction<Symbol> values) {
        long total = 0;
        for (Term term : terms) {
            long product = term.coefficient;
            for (Symbol factor : term.factors) {
                product *= values.applyAsLong(factor);
            }
            total += product;
        }
        return total;
    }

    /** Highest degree first, and none with a coefficient of 0. */
    public List<Term> terms() {
        return terms;
    }

    public int degree() {
        return degree;
    }

    public boolean isStatic() {
        return degree == 0;
    }

    /** Of a static dimension. */
    public long value() {
        checkState(isStatic(), "%s is not static", this);
        return leadingCoefficient;
    }

    public boolean is(long value) {
        return degree == 0 && leadingCoefficient == value;
    }

    /** Whether this is a {@code ?}: it has a symbol with no name. */
    public boolean isUnknown() {
        return !isStatic() && symbols().anyMatch(Symbol::isUnknown);
    }

    public Optional<Symbol> asSymbol() {
        boolean alone = terms.size() == 1 && degree() == 1 && terms.getFirst().coefficient == 1;
        return alone ? Optional.of(terms.getFirst().factors.getFirst()) : Optional.empty();
    }

    /** Whether all its symbols were made before this one. */
    public boolean isOlderThan(Symbol boundary) {
        return symbols().allMatch(symbol -> symbol.compareTo(boundary) < 0);
    }

    public Stream<Symbol> symbols() {
        return terms.stream().flatMap(term -> term.factors.stream()).distinct();
    }

    /** A value that this is never below. */
    public double lowerBound() {
        return -reach(-1);
    }

    public double upperBound() {
        return reach(1);
    }

    /** How far the value can go in one direction. */
    private double reach(int sign) {
        double total = 0;
        for (Term term : terms) {
            double extreme = sign * (double) term.coefficient;
            boolean eitherSign = false;
            for (Symbol factor : term.factors) {
                extreme *= factor.isDimension() ? MAX : MAX_SIZE;
                eitherSign |= !factor.isDimension();
            }
            total += term.factors.isEmpty() ? extreme : eitherSign ? Math.abs(extreme) : Math.max(extreme, 0);
        }
        return total;
    }

    public String format(Function<Symbol, String> names) {
        StringBuilder text = new StringBuilder();
        for (Term term : terms) {
            text.append(term.coefficient < 0 ? "-" : text.isEmpty() ? "" : "+");
            StringJoiner product = new StringJoiner("*");
            if (Math.abs(term.coefficient) != 1 || term.factors.isEmpty()) {
                product.add(Long.toUnsignedString(Math.abs(term.coefficient)));
            }
            term.factors.forEach(factor -> product.add(names.apply(factor)));
            text.append(product);
        }
        return text.isEmpty() ? "0" : text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dim dim
                && degree == dim.degree
                && leadingCoefficient == dim.leadingCoefficient
                && (degree == 0 || terms.equals(dim.terms));
    }

    @Override
    public int hashCode() {
        return degree == 0 ? Long.hashCode(leadingCoefficient) : terms.hashCode();
    }

    @Override
    public String toString() {
        return isUnknown() ? "?" : format(Symbol::name);
    }
}
