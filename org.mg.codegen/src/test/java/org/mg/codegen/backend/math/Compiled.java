package org.mg.codegen.backend.math;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.mg.codegen.backend.llvm.LlvmWriter;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Cpus;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.machine.Target;
import org.mg.codegen.toolchain.Llvm;
import org.mg.codegen.toolchain.Scratch;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/** Every function as a loop over arrays, compiled for one CPU level and one precision, and loaded. The arrays are always f64. */
@SuppressWarnings("restricted")
final class Compiled {

    static final List<Double> CONSTANT_EXPONENTS =
            List.of(0.0, -0.0, 1.0, 2.0, 3.0, 4.0, 5.0, -1.0, -2.0, 0.5, -0.5, 1.5);

    static final List<Double> CONSTANT_OPERANDS = List.of(0.0, -0.0, 3.0, -0.1);

    /** The exact functions that LLVM has most scope to rewrite around a constant. */
    static final List<ScalarFunction> WITH_CONSTANTS =
            List.of(ScalarFunction.MAXIMUM, ScalarFunction.MINIMUM, ScalarFunction.MOD, ScalarFunction.FLOORDIV);

    private static final int MOST_LANES = 16;
    private static final Map<List<?>, Compiled> LOADED = new ConcurrentHashMap<>();
    private static final MethodHandle LOOP =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(JAVA_LONG, ADDRESS, ADDRESS));

    private final Cpu cpu;
    private final ElementType element;
    private final SymbolLookup library;

    private Compiled(Cpu cpu, ElementType element) {
        this.cpu = cpu;
        this.element = element;
        this.library = load(assemble(cpu, element, lanes(element), Llvm.Product.OBJECT));
    }

    /** A scalar, and a vector of each level. */
    static List<Integer> lanes(ElementType element) {
        return List.of(1, Cpus.PORTABLE.lanes(element), Cpus.AVX2.lanes(element), Cpus.AVX512.lanes(element));
    }

    /** Every level up to the host's. */
    static List<Compiled> runnable(ElementType element) {
        return Stream.of(Cpus.PORTABLE, Cpus.AVX2, Cpus.AVX512)
                .filter(cpu -> cpu.lanes() <= Cpu.host().lanes())
                .parallel()
                .map(cpu -> LOADED.computeIfAbsent(List.of(cpu, element), _ -> new Compiled(cpu, element)))
                .toList();
    }

    static byte[] assemble(Target target, ElementType element, List<Integer> laneCounts, Llvm.Product product) {
        Unit unit = new Unit();
        MathLibrary math = new MathLibrary(unit, target);
        for (int lanes : laneCounts) {
            for (ScalarFunction function : ScalarFunction.values()) {
                unit.add(loop(
                        target,
                        element,
                        name(function, lanes),
                        lanes,
                        function.arity(),
                        (code, operands) -> math.apply(
                                code,
                                function,
                                function.isDraw()
                                        ? operands
                                        : Each.map(operands, operand -> code.resize(operand, code.real())))));
            }
        }
        int lanes = target instanceof Cpu cpu ? cpu.lanes(element) : 1;
        BiConsumer<ScalarFunction, Double> addWithConstant = (function, value) -> {
            Val constant = new Val.Real(value, Type.of(element).times(lanes));
            unit.add(loop(
                    target,
                    element,
                    nameWithConstant(function, value),
                    lanes,
                    1,
                    (code, first) ->
                            math.apply(code, function, List.of(code.resize(first.getFirst(), code.real()), constant))));
        };
        CONSTANT_EXPONENTS.forEach(value -> addWithConstant.accept(ScalarFunction.POW, value));
        WITH_CONSTANTS.forEach(function -> CONSTANT_OPERANDS.forEach(value -> addWithConstant.accept(function, value)));
        return Llvm.installed().compile(LlvmWriter.write(unit, target), target, 2, product);
    }

    double[] apply(ScalarFunction function, double[]... operands) {
        return apply(function, cpu.lanes(element), operands);
    }

    double[] apply(ScalarFunction function, int lanes, double[]... operands) {
        return run(name(function, lanes), operands);
    }

    double[] applyWithConstant(ScalarFunction function, double[] first, double second) {
        return run(nameWithConstant(function, second), first);
    }

    @Override
    public String toString() {
        return cpu.level() + " in " + element;
    }

    private static String name(ScalarFunction function, int lanes) {
        return "map_" + function.mnemonic() + "_" + lanes;
    }

    private static String nameWithConstant(ScalarFunction function, double constant) {
        return Unit.identifier("map_" + function.mnemonic() + "_with_" + constant);
    }

    /** The operands lie one after another, each of {@code count} elements. */
    private static Routine loop(
            Target target,
            ElementType element,
            String name,
            int lanes,
            int arity,
            BiFunction<Code, List<Val>, Val> body) {
        Code code = new Code(element);
        Val count = code.parameter("count", Type.I64);
        Val in = code.parameter("in", Type.POINTER);
        Val out = code.parameter("out", Type.POINTER);
        code.loop(Val.of(0), count, Val.of(lanes), i -> {
            List<Val> operands = new ArrayList<>();
            for (int operand = 0; operand < arity; operand++) {
                Val index = code.add(i, code.mul(count, Val.of(operand)));
                operands.add(code.load(Type.F64.times(lanes), code.offset(in, index)));
            }
            code.store(code.resize(body.apply(code, operands), Type.F64), code.offset(out, i));
        });
        return code.finish(name, target instanceof Gpu ? Routine.Role.GPU_KERNEL : Routine.Role.ENTRY, Type.VOID, "");
    }

    private static SymbolLookup load(byte[] objectCode) {
        return Scratch.use(folder -> SymbolLookup.libraryLookup(
                new org.mg.codegen.toolchain.Linker(Llvm.installed(), Platform.host(), folder)
                        .library(
                                List.of(Files.write(folder.resolve("math.o"), objectCode)),
                                List.of("map_*"),
                                false,
                                "math"),
                Arena.global()));
    }

    private double[] run(String name, double[]... operands) {
        int count = operands[0].length;
        long padded = Math.ceilDiv(count, MOST_LANES) * (long) MOST_LANES;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment in = arena.allocate(JAVA_DOUBLE, padded * operands.length);
            MemorySegment out = arena.allocate(JAVA_DOUBLE, padded);
            for (int i = 0; i < operands.length; i++) {
                MemorySegment.copy(operands[i], 0, in, JAVA_DOUBLE, i * padded * Double.BYTES, count);
            }
            LOOP.invokeExact(library.findOrThrow(name), padded, in, out);
            return out.asSlice(0, (long) count * Double.BYTES).toArray(JAVA_DOUBLE);
        } catch (Throwable e) {
            throw new AssertionError("cannot run " + name, e);
        }
    }
}
