package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.KernelTable;
import org.mg.codegen.backend.kernel.Launch;
import org.mg.codegen.backend.loops.Attribution;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.KnownNumbers;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * The code that runs one function: it gets memory, checks sizes and launches kernels. The routine takes the context,
 * the sizes, the tensors, and an array in which it leaves its results and then its result sizes.
 */
final class HostFunction {
    private final HostProgram program;
    private final Func function;
    private final Unit unit;
    private final BufferPlan plan;
    private final Code code;
    private final SizeCode sizes;
    private final Val context;
    private final Launches launches;
    private final RuntimeCalls runtime;
    private final TensorMemory memory;
    private final Traceback traceback;
    private final HostScalars scalars;

    /** A debugger reads tensors where they lie, so each has memory of its own, and the runtime is told before that changes. */
    private final boolean isTraced;

    private final Map<Tensor, Word> places = new HashMap<>();

    /** Numbers and sizes that effects read in f64, whatever the precision. */
    private final Map<Tensor, Elements> exact = new HashMap<>();

    private Val arena = Val.nullPointer();

    /** Whether the code being written is inside one of the {@link TinyLoops}. */
    private boolean inTinyLoop;

    HostFunction(HostProgram program, Func function, Unit unit) {
        this.program = program;
        this.function = function;
        this.unit = unit;
        this.code = new Code(function.head().element());
        this.sizes = new SizeCode(code);
        this.context = code.parameter("context", Type.POINTER);
        this.isTraced = function.body().isObservable() && function.body().has(Op::isProbe);
        this.plan = new BufferPlan(function, !isTraced && program.placement().usesArena(function));
        this.launches = new Launches(unit, code, context);
        this.runtime = new RuntimeCalls(unit, code, context, sizes);
        this.memory = program.placement().memory(runtime);
        this.scalars = new HostScalars(
                program.placement() == Placement.CPU ? Set.of() : KnownNumbers.forEffects(function.body()),
                function,
                new MathLibrary(unit, program.kernels().host()),
                sizes,
                code);
        this.traceback = new Traceback(unit, code, context, function.body());
    }

    Routine emit(String name) {
        List<Symbol> symbols = function.head().sizes();
        for (int i = 0; i < symbols.size(); i++) {
            sizes.bind(symbols.get(i), code.parameter("size" + i, Type.I64));
        }
        for (int i = 0; i < function.parameters().size(); i++) {
            define(function.parameters().get(i), code.parameter("tensor" + i, Type.POINTER));
        }
        Val out = code.parameter("results", Type.POINTER);
        Span span = function.head().span();
        if (plan.arenaSize() > 0) {
            arena = memory.allocate(Shape.ofSizes(plan.arenaSize()), span);
        }
        List<Val> results = new ArrayList<>(block(plan.body(), new Equalities(), span));
        function.sizeResults().forEach(size -> results.add(sizes.of(size)));
        for (int i = 0; i < results.size(); i++) {
            code.store(results.get(i), code.offset(out, i));
        }
        if (plan.arenaSize() > 0) {
            memory.release(arena);
        }
        code.ret(Statuses.OK);
        return code.finish(name, Routine.Role.HOST, Type.I32, "");
    }

    /** Gives the yields, each in heap memory of its own. */
    private List<Val> block(BufferPlan.PlannedBlock block, Equalities equalities, Span span) {
        release(block.unused());
        for (BufferPlan.Step step : block.steps()) {
            equalities.learn(step.op());
            code.at(step.op().span());
            traceback.at(step.op().span(), () -> step(step, equalities));
            release(step.released());
        }
        launches.flush();
        code.at(null);
        return owned(block.yields(), block.handsOver(), span);
    }

    private void step(BufferPlan.Step step, Equalities equalities) {
        Op op = step.op();
        switch (op.kind()) {
            case OpKind.Given given ->
                define(
                        op.result(),
                        memory.constant(runtime.address(given, op), op.result().shape(), op.span()));
            case OpKind.Alias _ -> places.put(op.result(), place(op.operand(0)));
            case OpKind.Empty _ -> allocate(op.result(), op.span());
            case Kernel kernel -> launch(step, kernel, equalities);
            case OpKind.Call call -> call(op, call);
            case OpKind.Apply(Algorithm algorithm) -> run(op, algorithm);
            case OpKind.Repeat loop -> loop(step, loop, equalities);
            case OpKind.If choice -> branch(step, choice, equalities);
            case OpKind.Load load -> adopt(op, () -> runtime.load(load, op.span()));
            case OpKind.Setting(Parameter parameter) ->
                number(op, runtime.setting(parameter), parameter.kind() != Parameter.Kind.REAL);
            case OpKind.Exact(OpKind.Fill(double value)) -> number(op, Val.real(value), true);
            case OpKind.Exact(OpKind.FromSize(Dim size)) -> number(op, code.toDouble(sizes.of(size)), true);
            case OpKind.Effect effect ->
                read(
                        op.operands(),
                        op.span(),
                        onHost -> runtime.perform(
                                effect,
                                op,
                                Streams.zip(
                                                op.operands().stream(),
                                                onHost.stream(),
                                                (tensor, address) -> exact.getOrDefault(
                                                        tensor, new Elements(address, code.element())))
                                        .toList()));
            case OpKind.Arithmetic _, OpKind.Mapping _ ->
                throw new IllegalArgumentException(op.kind() + " is not in the structured IR");
        }
    }

    private void number(Op op, Val value, boolean isExact) {
        adopt(op, () -> {
            Val onHost =
                    isOnStack(op.result()) ? fresh(op.result(), op.span()) : runtime.allocate(Shape.SCALAR, op.span());
            code.store(code.resize(value, code.real()), onHost);
            return onHost;
        });
        scalars.define(op.result(), value);
        if (isExact) {
            exact.put(op.result(), new Elements(code.array(List.of(value)), ElementType.F64));
        }
    }

    private void read(List<Tensor> tensors, Span span, Consumer<List<Val>> reader) {
        launches.flush();
        List<Tensor> stored =
                tensors.stream().filter(tensor -> !scalars.has(tensor)).toList();
        memory.read(
                stored,
                pointers(stored),
                span,
                copies -> reader.accept(Each.map(
                        tensors,
                        tensor -> scalars.has(tensor) ? scalars.address(tensor) : copies.get(stored.indexOf(tensor)))));
    }

    /** The runtime works in the host's memory, wherever the tensors live. */
    private void run(Op op, Algorithm algorithm) {
        read(op.operands(), op.span(), operands -> {
            List<Val> results = Each.map(op.results(), result -> runtime.allocate(result.shape(), op.span()));
            new AlgorithmCall(runtime, op, algorithm)
                    .emit(Each.concat(operands, results), program.kernels().host());
            Streams.forEachPair(
                    op.results().stream(),
                    results.stream(),
                    (result, onHost) -> define(result, memory.adopt(onHost, result.shape(), op.span())));
        });
    }

    /** The op's result is a tensor that the runtime makes. */
    private void adopt(Op op, Supplier<Val> onHost) {
        launches.flush();
        define(op.result(), memory.adopt(onHost.get(), op.result().shape(), op.span()));
    }

    private void launch(BufferPlan.Step step, Kernel kernel, Equalities equalities) {
        Op op = step.op();
        Map<Tensor, Tensor> inPlace = BufferPlan.inPlace(op, step.takesOver());
        inPlace.forEach((result, destination) -> {
            if (isTraced) {
                launches.flush();
                code.call(Type.VOID, "mgrt_will_overwrite", context, pointer(destination));
            }
            places.put(result, place(destination));
        });
        op.results().stream()
                .filter(result -> !inPlace.containsKey(result))
                .forEach(result -> allocate(result, op.span()));
        for (Generic update : kernel.updates()) {
            if (!inPlace.containsKey(update.result())) {
                Tensor source = update.destination().orElseThrow();
                copy(source, pointer(source), pointer(update.result()));
            }
        }
        scalars.compute(op);
        if (scalars.replaces(op)) {
            return;
        }
        if (inTinyLoop) {
            KernelTable.Call call = program.kernels().inline(op, equalities, function);
            Statuses.require(
                    code,
                    call.kernel(),
                    context,
                    code.array(Each.map(
                            call.arguments(), argument -> word(argument).value(code))));
        } else {
            KernelTable.Call call = program.kernels().call(op, equalities, function);
            launches.add(call.kernel(), Each.map(call.arguments(), this::word), op.span());
        }
    }

    private Word word(Launch.Argument argument) {
        return switch (argument) {
            case Launch.Whole(Dim size) -> Word.of(sizes.of(size));
            case Launch.Real(double value) -> Word.of(Val.real(value));
            case Launch.Pointer(Tensor tensor, Dim offset) ->
                offset.isStatic()
                        ? new Word(place(tensor).base(), place(tensor).addend() + offset.value())
                        : Word.of(code.element(pointer(tensor), sizes.of(offset)));
        };
    }

    private void call(Op op, OpKind.Call call) {
        launches.flush();
        Val out =
                program.call(code, context, call.callee(), Each.map(call.sizes(), sizes::of), pointers(op.operands()));
        for (int i = 0; i < op.results().size(); i++) {
            define(op.results().get(i), code.load(Type.POINTER, code.offset(out, i)));
        }
        sizes.load(call.sizeResults(), code.offset(out, op.results().size()));
    }

    private void loop(BufferPlan.Step step, OpKind.Repeat loop, Equalities equalities) {
        Op op = step.op();
        launches.flush();
        List<Code.Cell> cells = Each.map(owned(op.operands(), step.takesOver(), op.span()), code::cell);
        Optional<Code.Cell> trips = loop instanceof OpKind.While ? Optional.of(code.cell(Val.of(0))) : Optional.empty();
        if (!inTinyLoop && !isTraced && program.placement() == Placement.CPU && TinyLoops.matches(loop)) {
            inTinyLoop = true;
            String name = unit.uniqueName(function.name() + "_loop");
            unit.attribute(name, new Attribution(op.span()));
            Val status = code.outlined(
                    unit,
                    name,
                    "the loop of line " + op.span().line(),
                    () -> repeat(step, loop, equalities, cells, trips));
            inTinyLoop = false;
            // The routine has added its own traceback.
            code.failingThrough(() -> {}, () -> Statuses.propagate(code, status));
        } else {
            repeat(step, loop, equalities, cells, trips);
        }
        if (loop instanceof OpKind.While early) {
            sizes.bind(early.trips(), trips.orElseThrow().get());
        }
        define(op.results(), cells);
    }

    /** The cells hold the carried tensors. A tiny loop works on copies of the tiny ones, and writes them back at its end. */
    private void repeat(
            BufferPlan.Step step,
            OpKind.Repeat loop,
            Equalities equalities,
            List<Code.Cell> cells,
            Optional<Code.Cell> trips) {
        Op op = step.op();
        List<Tensor> carried = loop.carried();
        Map<Integer, Val> slots = Maps.toMap(
                Each.positions(carried, this::isOnStack),
                i -> copy(carried.get(i), cells.get(i).get(), fresh(carried.get(i), op.span())));
        IntFunction<Val> current = i -> requireNonNullElseGet(slots.get(i), cells.get(i)::get);
        Consumer<Val> iteration = counter -> {
            sizes.bind(loop.counter(), counter);
            IntStream.range(0, carried.size()).forEach(i -> define(carried.get(i), current.apply(i)));
            traceback.inLoop(op.span(), loop, sizes, () -> {
                List<Val> next = block(step.regions().getFirst(), equalities.nested(), op.span());
                for (int i = 0; i < carried.size(); i++) {
                    Val slot = slots.get(i);
                    if (slot == null) {
                        cells.get(i).set(next.get(i));
                    } else {
                        copy(carried.get(i), next.get(i), slot);
                    }
                }
            });
            trips.ifPresent(count -> count.set(code.add(counter, Val.of(1))));
        };
        switch (loop) {
            case OpKind.Loop _ -> code.loop(sizes.of(loop.count()), iteration);
            case OpKind.While _ ->
                code.loopWhile(
                        sizes.of(loop.count()), () -> holds(op.operand(0), current.apply(0), op.span()), iteration);
        }
        slots.forEach((i, slot) -> copy(carried.get(i), slot, cells.get(i).get()));
    }

    private boolean isOnStack(Tensor tensor) {
        return inTinyLoop && TinyLoops.isTiny(tensor);
    }

    /** Memory for a tensor, outside the arena. */
    private Val fresh(Tensor tensor, Span span) {
        return isOnStack(tensor)
                ? code.stackElements(tensor.shape().count().value())
                : memory.allocate(tensor.shape(), span);
    }

    /** Whether the rank-0 tensor at this address is not 0. */
    private Val holds(Tensor flag, Val address, Span span) {
        Code.Cell value = code.cell(code.real(0));
        memory.read(List.of(flag), List.of(address), span, onHost -> value.set(code.loadElement(onHost.getFirst())));
        return code.ne(value.get(), code.real(0));
    }

    private void branch(BufferPlan.Step step, OpKind.If choice, Equalities equalities) {
        Op op = step.op();
        launches.flush();
        List<Code.Cell> results = Each.map(op.results(), _ -> code.cell(Val.nullPointer()));
        List<Code.Cell> dimensions = Each.map(choice.sizes(), _ -> code.cell(Val.of(0)));
        op.results().forEach(result -> scalars.define(result, code.real(0)));
        List<Runnable> arms = Each.map(step.regions(), arm -> () -> {
            set(results, block(arm, equalities.nested(), op.span()));
            scalars.hand(arm.yields(), op.results());
            set(
                    dimensions,
                    Each.map(
                            choice.sizes(),
                            size -> sizes.of(
                                    Shape.valueOf(size, Tensor.shapes(op.results()), Tensor.shapes(arm.yields())))));
        });
        code.when(code.ne(sizes.of(choice.condition()), Val.of(0)), arms.getFirst(), arms.getLast());
        Streams.forEachPair(choice.sizes().stream(), dimensions.stream(), (size, cell) -> sizes.bind(size, cell.get()));
        define(op.results(), results);
    }

    private static void set(List<Code.Cell> cells, List<Val> values) {
        Streams.forEachPair(cells.stream(), values.stream(), Code.Cell::set);
    }

    private List<Val> owned(List<Tensor> tensors, List<Boolean> takesOver, Span span) {
        List<Val> owned = new ArrayList<>();
        for (int i = 0; i < tensors.size(); i++) {
            Tensor tensor = tensors.get(i);
            owned.add(
                    takesOver.get(i) && !isOnStack(tensor)
                            ? pointer(tensor)
                            : copy(tensor, pointer(tensor), fresh(tensor, span)));
        }
        return owned;
    }

    private Val copy(Tensor like, Val source, Val target) {
        launches.flush();
        memory.copy(target, source, like.shape());
        return target;
    }

    private void allocate(Tensor tensor, Span span) {
        places.put(
                tensor,
                plan.arenaOffset(tensor)
                        .filter(_ -> !isOnStack(tensor))
                        .map(offset -> new Word(arena, offset))
                        .orElseGet(() -> Word.of(fresh(tensor, span))));
    }

    private void release(List<Tensor> tensors) {
        for (Tensor tensor : tensors) {
            if (!isOnStack(tensor)) {
                launches.flush();
                memory.release(pointer(tensor));
            }
        }
    }

    private void define(List<Tensor> tensors, List<Code.Cell> cells) {
        IntStream.range(0, cells.size())
                .forEach(i -> define(tensors.get(i), cells.get(i).get()));
    }

    private void define(Tensor tensor, Val pointer) {
        places.put(tensor, Word.of(pointer));
    }

    private Word place(Tensor tensor) {
        return requireNonNull(places.get(tensor), "a tensor is used before it is defined");
    }

    private Val pointer(Tensor tensor) {
        return place(tensor).value(code);
    }

    private List<Val> pointers(List<Tensor> tensors) {
        return Each.map(tensors, this::pointer);
    }
}
