package org.mg.codegen.backend.loops;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * Writes one routine of the loop IR. Arithmetic goes by its operands' type, splats a scalar that meets a vector,
 * and folds integer constants, so that static sizes leave no trace. Where integers of 32 and 64 bits meet, a constant
 * narrows if it fits, and otherwise the other operand widens.
 */
public final class Code {
    /** A mutable local. LLVM turns it into registers. */
    public final class Cell {
        private final Val address;
        private final Type type;

        private Cell(Val address, Type type) {
            this.address = address;
            this.type = type;
        }

        public Val get() {
            return load(type, address);
        }

        public void set(Val value) {
            checkArgument(value.type().equals(type), "%s stored in a cell of %s", value.type(), type);
            store(value, address);
        }
    }

    private final ElementType element;
    private final List<Val.Register> parameters = new ArrayList<>();
    private List<Instruction> block = new ArrayList<>();
    private int registers;
    private @Nullable Span source;
    private Runnable beforeFailing = () -> {};

    /** For a routine that only passes tensors on. Any number that it computes is an f64. */
    public Code() {
        this(ElementType.F64);
    }

    /** For a routine that reads or writes tensors with these elements. */
    public Code(ElementType element) {
        this.element = element;
    }

    public ElementType element() {
        return element;
    }

    /** The type of a tensor's element. */
    public Type real() {
        return Type.of(element);
    }

    public Val real(double value) {
        return new Val.Real(value, real());
    }

    /** Says where the next instructions come from. With null, they belong to no operation. */
    public void at(@Nullable Span span) {
        if (!Objects.equals(span, source)) {
            source = span;
            block.add(new Instruction.From(Optional.ofNullable(span)));
        }
    }

    /** Emits instructions that come from elsewhere than those around them. */
    public void from(Span span, Runnable emit) {
        Span around = source;
        at(span);
        emit.run();
        at(around);
    }

    public Val parameter(String name, Type type) {
        Val.Register parameter = new Val.Register(name, type);
        parameters.add(parameter);
        return parameter;
    }

    public Routine finish(String name, Routine.Role role, Type result, String comment) {
        return new Routine(name, role, result, List.copyOf(parameters), List.copyOf(block), comment);
    }

    public Val compute(Opcode opcode, Type type, Val... operands) {
        Val.Register result = register("v", type);
        block.add(new Instruction.Compute(result, opcode, List.of(operands)));
        return result;
    }

    /** An operation whose operands and result all have one type. */
    public Val apply(Opcode opcode, Val... operands) {
        Val[] matched = match(operands);
        return IntegerFolding.fold(opcode, matched).orElseGet(() -> compute(opcode, matched[0].type(), matched));
    }

    public Val add(Val a, Val b) {
        return apply(Opcode.ADD, a, b);
    }

    public Val sub(Val a, Val b) {
        return apply(Opcode.SUB, a, b);
    }

    public Val mul(Val a, Val b) {
        return apply(Opcode.MUL, a, b);
    }

    public Val div(Val a, Val b) {
        return apply(Opcode.DIV, a, b);
    }

    public Val rem(Val a, Val b) {
        return apply(Opcode.REM, a, b);
    }

    public Val min(Val a, Val b) {
        return apply(Opcode.MIN, a, b);
    }

    public Val max(Val a, Val b) {
        return apply(Opcode.MAX, a, b);
    }

    public Val and(Val a, Val b) {
        return apply(Opcode.AND, a, b);
    }

    public Val or(Val a, Val b) {
        return apply(Opcode.OR, a, b);
    }

    public Val not(Val condition) {
        return apply(Opcode.XOR, condition, new Val.Whole(1, Type.BOOL));
    }

    /** For a count that is not negative and a divisor that is positive. */
    public Val divideUp(Val count, Val divisor) {
        return div(add(count, sub(divisor, Val.of(1))), divisor);
    }

    public Val lt(Val a, Val b) {
        return compare(Opcode.LT, a, b);
    }

    public Val le(Val a, Val b) {
        return compare(Opcode.LE, a, b);
    }

    public Val eq(Val a, Val b) {
        return compare(Opcode.EQ, a, b);
    }

    public Val ne(Val a, Val b) {
        return compare(Opcode.NE, a, b);
    }

    public Val isNan(Val value) {
        return ne(value, value);
    }

    private Val compare(Opcode opcode, Val a, Val b) {
        Val[] matched = match(a, b);
        return IntegerFolding.fold(opcode, matched)
                .orElseGet(() -> compute(opcode, Type.BOOL.times(matched[0].lanes()), matched));
    }

    public Val select(Val condition, Val then, Val otherwise) {
        Val[] matched = match(splat(then, Math.max(then.lanes(), condition.lanes())), otherwise);
        if (condition instanceof Val.Whole) {
            return matched[condition.is(0) ? 1 : 0];
        }
        return compute(Opcode.SELECT, matched[0].type(), condition, matched[0], matched[1]);
    }

    public Val toDouble(Val integer) {
        Type type = Type.F64.times(integer.lanes());
        return integer instanceof Val.Whole whole
                ? new Val.Real((double) whole.value(), type)
                : compute(Opcode.CONVERT, type, integer);
    }

    /** Of a float, which must be in range, or of an I32. */
    public Val toInteger(Val value) {
        return compute(Opcode.CONVERT, Type.I64.times(value.lanes()), value);
    }

    /** A float rounded to another width, or an integer in one that holds it. */
    public Val resize(Val value, Type scalar) {
        Type type = scalar.times(value.lanes());
        if (value.type().equals(type)) {
            return value;
        }
        return switch (value) {
            case Val.Whole whole -> new Val.Whole(whole.value(), type);
            case Val.Real real -> new Val.Real(real.value(), type);
            case Val.Register _, Val.Global _ -> compute(Opcode.CONVERT, type, value);
        };
    }

    public Val reinterpret(Val value, Type scalar) {
        return value.type().element() == scalar.element()
                ? value
                : compute(Opcode.REINTERPRET, scalar.times(value.lanes()), value);
    }

    public Val splat(Val value, int lanes) {
        if (value.lanes() == lanes) {
            return value;
        }
        checkArgument(value.lanes() == 1, "%s meets a vector of %s lanes", value.type(), lanes);
        Type type = value.type().times(lanes);
        return switch (value) {
            case Val.Real real -> new Val.Real(real.value(), type);
            case Val.Whole whole -> new Val.Whole(whole.value(), type);
            case Val.Register _, Val.Global _ -> compute(Opcode.SPLAT, type, value);
        };
    }

    public Val lane(Val vector, int lane) {
        return vector.lanes() == 1
                ? vector
                : compute(Opcode.EXTRACT, vector.type().times(1), vector, Val.of(lane));
    }

    /** A vector made lane by lane. */
    public Val vector(int lanes, IntFunction<Val> scalar) {
        Val vector = splat(scalar.apply(0), lanes);
        for (int lane = 1; lane < lanes; lane++) {
            vector = compute(Opcode.INSERT, vector.type(), vector, scalar.apply(lane), Val.of(lane));
        }
        return vector;
    }

    /** Lane i of the result is lane {@code source(i)} of a's lanes followed by b's. */
    public Val shuffle(Val a, Val b, IntUnaryOperator source) {
        Stream<Val> picks = IntStream.range(0, a.lanes()).map(source).mapToObj(Val::of);
        return compute(
                Opcode.SHUFFLE, a.type(), Stream.concat(Stream.of(a, b), picks).toArray(Val[]::new));
    }

    /** A vector of so many lanes, of which lane i is lane {@code source(i)} of another. */
    public Val pick(Val vector, int lanes, IntUnaryOperator source) {
        Stream<Val> picks = IntStream.range(0, lanes).map(source).mapToObj(Val::of);
        return compute(
                Opcode.SHUFFLE,
                vector.type().times(lanes),
                Stream.concat(Stream.of(vector, vector), picks).toArray(Val[]::new));
    }

    public Val any(Val conditions) {
        return conditions.lanes() == 1 ? conditions : compute(Opcode.ANY, Type.BOOL, conditions);
    }

    /** True if any of these vectors holds a NaN, and seldom otherwise. Adding them up first takes one test, not many. */
    public Val mayHoldNan(List<Val> vectors) {
        return any(isNan(sum(vectors)));
    }

    private Val sum(List<Val> terms) {
        int half = terms.size() / 2;
        return half == 0 ? terms.getFirst() : add(sum(terms.subList(0, half)), sum(terms.subList(half, terms.size())));
    }

    /** A mask of so many lanes, of which the first {@code count} are true. The count is not negative. */
    public Val firstLanes(Val count, int lanes) {
        Type index = real().bits();
        return lt(
                vector(lanes, lane -> new Val.Whole(lane, index)),
                splat(resize(min(count, Val.of(lanes)), index), lanes));
    }

    /** The columns of a square matrix, whose size is a power of two. Each round swaps the blocks off the diagonal. */
    public List<Val> transposed(List<Val> rows) {
        int size = rows.size();
        List<Val> turned = rows;
        for (int block = 1; block < size; block *= 2) {
            int bit = block;
            List<Val> before = turned;
            turned = IntStream.range(0, size)
                    .mapToObj(row -> shuffle(
                            before.get(row & ~bit),
                            before.get(row | bit),
                            lane -> ((lane & bit) == 0 ? 0 : size) + ((lane & ~bit) | (row & bit))))
                    .toList();
        }
        return turned;
    }

    public Val offset(Val address, Val words) {
        return words.is(0) ? address : compute(Opcode.OFFSET, Type.POINTER, address, words);
    }

    public Val offset(Val address, long words) {
        return offset(address, Val.of(words));
    }

    /** The address so many elements further on. */
    public Val element(Val address, Val index) {
        return index.is(0) ? address : compute(Opcode.ELEMENT, Type.POINTER, address, index, real(0));
    }

    public Val element(Val address, long index) {
        return element(address, Val.of(index));
    }

    public Val bytes(Val elements) {
        return mul(elements, Val.of(element.bytes()));
    }

    public Val loadElement(Val address) {
        return load(real(), address);
    }

    public Val load(Type type, Val address) {
        return compute(Opcode.LOAD, type, address);
    }

    public void store(Val value, Val address) {
        block.add(new Instruction.Store(value, address));
    }

    /** Elements where the mask is true, and zeros elsewhere, whose memory is not touched. */
    public Val loadWhere(Val mask, Val address) {
        Type type = real().times(mask.lanes());
        return compute(Opcode.MASKED_LOAD, type, address, mask, new Val.Real(0, type));
    }

    public void storeWhere(Val mask, Val value, Val address) {
        compute(Opcode.MASKED_STORE, Type.VOID, value, address, mask);
    }

    public void prefetch(Val address) {
        compute(Opcode.PREFETCH, Type.VOID, address);
    }

    public Val stack(long words) {
        return compute(Opcode.STACK, Type.POINTER, Val.of(words), Val.real(0));
    }

    public Val stackElements(long count) {
        return compute(Opcode.STACK, Type.POINTER, Val.of(count), real(0));
    }

    /** An array on the stack that holds these scalars. */
    public Val array(List<Val> words) {
        Val array = stack(words.size());
        for (int i = 0; i < words.size(); i++) {
            store(words.get(i), offset(array, i));
        }
        return array;
    }

    /** The scalars of these types that an array holds. */
    public List<Val> unpack(Val array, List<Type> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> load(types.get(i), offset(array, i)))
                .toList();
    }

    public Cell cell(Val initial) {
        Cell cell = new Cell(compute(Opcode.VARIABLE, Type.POINTER, initial), initial.type());
        cell.set(initial);
        return cell;
    }

    public Val call(Type type, String routine, Val... arguments) {
        Val.Register result = register("v", type);
        block.add(new Instruction.Call(result, routine, List.of(arguments)));
        return result;
    }

    public void loop(Val count, Consumer<Val> body) {
        loop(Val.of(0), count, Val.of(1), body);
    }

    public void loop(Val from, Val to, Val step, Consumer<Val> body) {
        Val[] matched = match(from, to, step);
        matchedLoop(matched[0], matched[1], matched[2], body);
    }

    private void matchedLoop(Val from, Val to, Val step, Consumer<Val> body) {
        if (from instanceof Val.Whole first && to instanceof Val.Whole end && step instanceof Val.Whole stride) {
            if (first.value() + stride.value() >= end.value()) {
                when(lt(from, to), () -> body.accept(from));
                return;
            }
        }
        if (!from.equals(to)) {
            Val.Register counter = register("i", from.type());
            List<Instruction> instructions = nested(() -> body.accept(counter));
            block.add(new Instruction.For(counter, from, to, step, instructions));
        }
    }

    /** A loop that also stops once the test, which comes before each iteration, is false. */
    public void loopWhile(Val count, Supplier<Val> test, Consumer<Val> body) {
        Val.Register counter = register("i", count.type());
        List<Instruction> instructions = nested(() -> {
            when(not(test.get()), () -> block.add(new Instruction.Break()));
            body.accept(counter);
        });
        block.add(new Instruction.For(counter, Val.of(0), count, Val.of(1), instructions));
    }

    /** The values of one branch or the other. A constant stays one if the condition is known, or the branches agree. */
    public List<Val> either(Val condition, List<Val> then, Supplier<List<Val>> otherwise) {
        if (condition instanceof Val.Whole) {
            return condition.is(0) ? otherwise.get() : then;
        }
        List<Cell> cells = Each.map(then, this::cell);
        List<Val> others = new ArrayList<>();
        when(not(condition), () -> {
            others.addAll(otherwise.get());
            Streams.forEachPair(cells.stream(), others.stream(), Cell::set);
        });
        return IntStream.range(0, then.size())
                .mapToObj(i -> then.get(i).equals(others.get(i))
                        ? then.get(i)
                        : cells.get(i).get())
                .toList();
    }

    public void when(Val condition, Runnable then) {
        when(condition, then, () -> {});
    }

    public void when(Val condition, Runnable then, Runnable otherwise) {
        if (condition instanceof Val.Whole) {
            (condition.is(0) ? otherwise : then).run();
        } else {
            Instruction branch = new Instruction.If(condition, nested(then), nested(otherwise));
            block.add(branch);
        }
    }

    /** Emits instructions, with the epilogue before each return of a failure among them. */
    public void failingThrough(Runnable epilogue, Runnable emit) {
        Runnable outer = beforeFailing;
        beforeFailing = epilogue;
        emit.run();
        beforeFailing = outer;
    }

    /**
     * Emits instructions into a routine of their own, which gets the registers that they use and gives a status. What they
     * define is lost afterwards, unless they leave it in a cell.
     */
    public Val outlined(Unit unit, String name, String comment, Runnable emit) {
        Span around = source;
        List<Instruction> body = nested(() -> {
            block.add(new Instruction.From(Optional.ofNullable(around)));
            emit.run();
            ret(Statuses.OK);
        });
        source = around;
        List<Val.Register> used = Instruction.freeRegisters(body);
        unit.add(new Routine(name, Routine.Role.KERNEL, Type.I32, used, body, comment));
        return call(Type.I32, name, used.toArray(Val[]::new));
    }

    void fail(Val status) {
        beforeFailing.run();
        ret(status);
    }

    public void ret(Val value) {
        block.add(new Instruction.Return(Optional.of(value)));
    }

    public void ret() {
        block.add(new Instruction.Return(Optional.empty()));
    }

    private List<Instruction> nested(Runnable body) {
        List<Instruction> outer = block;
        block = new ArrayList<>();
        body.run();
        List<Instruction> inner = List.copyOf(block);
        block = outer;
        return inner;
    }

    private Val[] match(Val... given) {
        Val[] operands = matchWidths(given);
        int lanes = 1;
        for (Val operand : operands) {
            checkArgument(
                    operand.type().element() == operands[0].type().element(), "%s meets %s", operand, operands[0]);
            lanes = Math.max(lanes, operand.lanes());
        }
        Val[] matched = new Val[operands.length];
        for (int i = 0; i < operands.length; i++) {
            matched[i] = splat(operands[i], lanes);
        }
        return matched;
    }

    private Val[] matchWidths(Val... operands) {
        if (Stream.of(operands).noneMatch(operand -> operand.type().equals(Type.I32))) {
            return operands;
        }
        boolean narrow = Stream.of(operands)
                .allMatch(operand -> operand instanceof Val.Whole(long value, Type _)
                        ? value == (int) value
                        : operand.type().equals(Type.I32));
        return Stream.of(operands)
                .map(operand -> operand.type().isInteger() ? resize(operand, narrow ? Type.I32 : Type.I64) : operand)
                .toArray(Val[]::new);
    }

    private Val.Register register(String prefix, Type type) {
        return new Val.Register(prefix + registers++, type);
    }
}
