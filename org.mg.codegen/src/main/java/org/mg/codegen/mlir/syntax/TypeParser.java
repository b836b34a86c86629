package org.mg.codegen.mlir.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;

/** Reads types, keeps their aliases, and holds a file to one precision. */
final class TypeParser {
    private static final Pattern ALIAS = Pattern.compile("![\\w$.]++");
    private static final Pattern SIZE = Pattern.compile("\\d++|\\?");
    private static final Pattern TIMES = Pattern.compile("x");

    private final Cursor in;
    private final Map<String, MlirType> aliases = new HashMap<>();
    private Optional<ElementType> precision = Optional.empty();
    private int lineOfPrecision;

    TypeParser(Cursor in) {
        this.in = in;
    }

    void defineAlias() {
        String name = in.expect(ALIAS, "the name of an alias");
        in.expect("=");
        aliases.put(name, type());
    }

    /** That of the first real type so far. */
    ElementType precision() {
        return precision.orElse(ElementType.F64);
    }

    MlirType type() {
        int start = in.position();
        return inPrecision(start, ofAnyPrecision());
    }

    /** Gives the type of a value, which has just been read. */
    MlirType inPrecision(int start, MlirType type) {
        Optional<ElementType> own = switch (type) {
            case MlirType.Scalar scalar -> scalar.precision();
            case MlirType.Ranked ranked -> Optional.of(ranked.element());
            case MlirType.Unranked(ElementType element) -> Optional.of(element);
        };
        if (own.isPresent() && precision.isEmpty()) {
            precision = own;
            lineOfPrecision = in.since(start).line();
        } else if (own.isPresent() && !own.equals(precision)) {
            throw new MlirException(
                    Problem.INVALID_OPERATION,
                    in.since(start),
                    "this is %s, but line %s has %s; a file has one precision"
                            .formatted(own.orElseThrow(), lineOfPrecision, precision()));
        }
        return type;
    }

    /** For a number that is only an attribute. */
    MlirType ofAnyPrecision() {
        int start = in.position();
        if (in.accept("tensor")) {
            return tensor(start);
        }
        String name = in.accept(ALIAS).orElseGet(() -> in.expect(Cursor.WORD, "a type"));
        return Stream.<MlirType>of(MlirType.Scalar.values())
                .filter(scalar -> scalar.toString().equals(name))
                .findFirst()
                .or(() -> Optional.ofNullable(aliases.get(name)))
                .orElseThrow(() -> in.error(
                        start, "the type '" + name + "' is not one of tensor<...>, f64, f32, index, i1, i32 and i64"));
    }

    List<MlirType> types() {
        return in.separated(this::type);
    }

    /** One type, or any number in parentheses. */
    List<MlirType> results() {
        return in.sees("(") ? in.list("(", this::type, ")") : List.of(type());
    }

    Attribute.Signature signature() {
        List<MlirType> inputs = in.list("(", this::type, ")");
        in.expect("->");
        return new Attribute.Signature(inputs, results());
    }

    private MlirType tensor(int start) {
        in.expect("<");
        boolean unranked = in.accept("*");
        if (unranked) {
            in.expect(TIMES, "'x'");
        }
        List<Long> sizes = new ArrayList<>();
        double count = 1;
        while (!unranked && in.sees(SIZE)) {
            sizes.add(in.accept("?") ? MlirType.Ranked.UNKNOWN : in.integer());
            count *= (double) Math.max(sizes.getLast(), 1);
            if (sizes.size() > Shape.MAX_RANK || count > (double) Dim.MAX) {
                String limit = count > (double) Dim.MAX ? "2^40 elements" : "rank " + Shape.MAX_RANK;
                throw new MlirException(Problem.LIMIT, in.since(start), "this tensor is past the limit of " + limit);
            }
            in.expect(TIMES, "'x'");
        }
        ElementType element = Stream.of(ElementType.values())
                .filter(known -> in.accept(known.toString()))
                .findFirst()
                .orElseThrow(() -> in.expected("a size, f64 or f32"));
        in.expect(">");
        return unranked ? new MlirType.Unranked(element) : new MlirType.Ranked(element, List.copyOf(sizes));
    }
}
