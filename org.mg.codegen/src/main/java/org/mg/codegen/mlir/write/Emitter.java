package org.mg.codegen.mlir.write;

import static java.util.Objects.requireNonNull;
import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.AffineMap;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * Collects the operations of one function. Sizes, numbers and casts are written where they are first needed, so that
 * those which an operation implies never show.
 */
final class Emitter {
    private final Dialect dialect;
    private final ElementType element;
    private final Function<Span, Optional<String>> locations;
    private final Map<Object, Supplier<MlirValue>> sources = new HashMap<>();
    private final Map<Object, MlirValue> written = new HashMap<>();
    private final Map<Tensor, Double> presets = new HashMap<>();
    private final Deque<Object> order = new ArrayDeque<>();
    private List<MlirOp> operations = new ArrayList<>();
    private Span span;

    Emitter(Dialect dialect, ElementType element, Function<Span, Optional<String>> locations, Span span) {
        this.dialect = dialect;
        this.element = element;
        this.locations = locations;
        this.span = span;
    }

    ElementType precision() {
        return element;
    }

    boolean isUpstream() {
        return dialect == Dialect.LINALG;
    }

    void at(Span source) {
        span = source;
    }

    List<MlirValue> add(
            String name,
            List<MlirValue> operands,
            Map<String, Attribute> attributes,
            List<MlirType> types,
            List<MlirRegion> regions) {
        List<MlirValue> results = Each.map(types, MlirValue::new);
        operations.add(new MlirOp(name, operands, attributes, results, regions, span, locations.apply(span)));
        return results;
    }

    MlirValue add(String name, List<MlirValue> operands, Map<String, Attribute> attributes, MlirType type) {
        return add(name, operands, attributes, List.of(type), List.of()).getFirst();
    }

    MlirValue add(String name, MlirType type, MlirValue... operands) {
        return add(name, List.of(operands), Map.of(), type);
    }

    void effect(String name, List<MlirValue> operands, Map<String, Attribute> attributes) {
        add(name, operands, attributes, List.of(), List.of());
    }

    /** A region of what {@code content} adds, and then a terminator of what it gives. */
    MlirRegion region(List<MlirValue> arguments, String terminator, Supplier<List<MlirValue>> content) {
        List<MlirOp> outer = operations;
        Span source = span;
        int known = order.size();
        operations = new ArrayList<>();
        List<MlirValue> results = content.get();
        at(source);
        effect(terminator, results, Map.of());
        MlirRegion region = new MlirRegion(arguments, operations);
        operations = outer;
        while (order.size() > known) {
            written.remove(order.pop());
        }
        return region;
    }

    private MlirValue once(Object key, Supplier<MlirValue> write) {
        MlirValue value = written.get(key);
        if (value == null) {
            value = write.get();
            written.put(key, value);
            order.push(key);
        }
        return value;
    }

    void bind(List<Tensor> tensors, List<MlirValue> values) {
        IntStream.range(0, tensors.size()).forEach(i -> defer(tensors.get(i), () -> values.get(i)));
    }

    void defer(Tensor tensor, Supplier<MlirValue> source) {
        sources.put(tensor, source);
    }

    void defer(Symbol symbol, Supplier<MlirValue> source) {
        sources.put(symbol, source);
    }

    MlirValue value(Tensor tensor) {
        return once(tensor, () -> cast(requireNonNull(sources.get(tensor)).get(), type(tensor)));
    }

    List<MlirValue> values(List<Tensor> tensors) {
        return Each.map(tensors, this::value);
    }

    MlirType type(Tensor tensor) {
        return type(tensor.shape());
    }

    MlirType.Ranked type(Shape shape) {
        return MlirType.Ranked.of(element, shape);
    }

    /** The type of an element. */
    MlirType.Scalar real() {
        return MlirType.Scalar.of(element);
    }

    MlirValue cast(MlirValue value, MlirType type) {
        if (value.type().equals(type)) {
            return value;
        }
        // Static sizes differ only after a check that must fail. MLIR refuses such a cast unless it is made in two.
        MlirValue source =
                value.type() instanceof MlirType.Ranked from && type instanceof MlirType.Ranked to && !from.mayEqual(to)
                        ? cast(value, new MlirType.Ranked(element, Each.map(to.sizes(), _ -> MlirType.Ranked.UNKNOWN)))
                        : value;
        return once(List.of(source, type), () -> add("tensor.cast", type, source));
    }

    MlirValue constant(Attribute value) {
        String name = value instanceof Attribute.Dense && !isUpstream() ? "mg.constant" : "arith.constant";
        return add(name, List.of(), Map.of("value", value), value.constantType().orElseThrow());
    }

    MlirValue number(double value) {
        return constant(new Attribute.Real(value, element));
    }

    MlirValue splat(double value, Shape shape) {
        return constant(new Attribute.Dense(ImmutableDoubleArray.of(value), true, type(shape)));
    }

    /** The tensor of a param that keeps its default. */
    MlirValue preset(Tensor parameter, double value) {
        presets.put(parameter, value);
        return splat(value, Shape.SCALAR);
    }

    /** Such a param as a size, with the digits that its tensor may have lost. */
    Optional<MlirValue> preset(Tensor parameter) {
        return Optional.ofNullable(presets.get(parameter)).map(value -> size(Dim.of(value.longValue())));
    }

    MlirValue dimension(MlirValue tensor, int axis) {
        return add("tensor.dim", INDEX, tensor, size(Dim.of(axis)));
    }

    MlirValue size(Dim size) {
        return once(size, () -> {
            if (size.isStatic()) {
                return constant(new Attribute.Whole(size.value(), INDEX));
            }
            return size.asSymbol()
                    .map(symbol -> requireNonNull(sources.get(symbol)).get())
                    .orElseGet(() -> size.terms().stream()
                            .map(this::term)
                            .reduce((a, b) -> add("arith.addi", INDEX, a, b))
                            .orElseThrow());
        });
    }

    private MlirValue term(Dim.Term term) {
        List<Dim> factors = new ArrayList<>(Each.map(term.factors(), Dim::of));
        if (term.coefficient() != 1 || factors.isEmpty()) {
            factors.add(Dim.of(term.coefficient()));
        }
        return sizes(factors).stream()
                .reduce((a, b) -> add("arith.muli", INDEX, a, b))
                .orElseThrow();
    }

    List<MlirValue> sizes(List<Dim> sizes) {
        return Each.map(sizes, this::size);
    }

    /** A size for each question mark. */
    List<MlirValue> unknowns(List<Dim> dims) {
        return sizes(dims.stream().filter(dim -> !dim.isStatic()).toList());
    }

    /** The static sizes, with a mark for each of the others. */
    static Attribute mixed(List<Dim> dims) {
        return new Attribute.Integers(Each.map(dims, dim -> dim.isStatic() ? dim.value() : Attribute.Integers.OPERAND));
    }

    MlirValue asNumber(MlirValue size) {
        return add("arith.sitofp", real(), add("arith.index_cast", MlirType.Scalar.I64, size));
    }

    /** The element of a rank-0 tensor. */
    MlirValue element(MlirValue tensor) {
        return add("tensor.extract", real(), tensor);
    }

    /** The element of a rank-0 tensor, which is a whole number. */
    MlirValue asSize(MlirValue tensor) {
        return isUpstream()
                ? add("arith.index_cast", INDEX, add("arith.fptosi", MlirType.Scalar.I64, element(tensor)))
                : add("mg.read_size", INDEX, tensor);
    }

    MlirValue compare(String predicate, MlirValue left, MlirValue right) {
        return add(
                left.type() == INDEX ? "arith.cmpi" : "arith.cmpf",
                List.of(left, right),
                Map.of("predicate", new Attribute.Text(predicate)),
                MlirType.Scalar.I1);
    }

    /** Compares the element of a rank-0 tensor with 0. */
    MlirValue compareToZero(String predicate, MlirValue tensor) {
        return compare(predicate, element(tensor), number(0));
    }

    MlirValue empty(Shape shape) {
        return add("tensor.empty", unknowns(shape.dims()), Map.of(), type(shape));
    }

    /** The offsets that a map needs symbols for. */
    static List<Dim> offsets(List<? extends Index> indices) {
        return Each.only(Index.Affine.class, indices.stream())
                .map(Index.Affine::offset)
                .filter(offset -> !offset.isStatic() || Math.abs(offset.value()) > Dim.MAX)
                .distinct()
                .toList();
    }

    /** An indirect index shows as 0. */
    static AffineMap map(int loops, List<Dim> symbols, List<? extends Index> indices) {
        return new AffineMap(loops, symbols.size(), Each.map(indices, index -> {
            Index.Affine affine = index instanceof Index.Affine direct ? direct : Index.Affine.fixed(Dim.ZERO);
            int symbol = symbols.indexOf(affine.offset());
            List<Long> factors = new ArrayList<>(Collections.nCopies(loops + symbols.size(), 0L));
            affine.terms().forEach(term -> factors.set(term.loop(), term.stride()));
            if (symbol >= 0) {
                factors.set(loops + symbol, 1L);
            }
            return new AffineMap.Sum(
                    List.copyOf(factors), symbol < 0 ? affine.offset().value() : 0);
        }));
    }
}
