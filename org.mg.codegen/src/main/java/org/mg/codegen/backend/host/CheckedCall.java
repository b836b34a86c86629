package org.mg.codegen.backend.host;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Solution;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** A call of a def from outside, on {@code mg_tensor}s: it checks the arguments, runs the def, and hands the results over. */
record CheckedCall(HostProgram program, Unit unit) {
    /** Where the dimensions start in an {@code mg_tensor}, in words. */
    private static final int SHAPE = 2;

    /** The arguments and the results. */
    static int tensorCount(Func function) {
        return function.parameters().size() + function.body().yields().size();
    }

    static List<Val> tensorParameters(Code code, Func function) {
        return IntStream.range(0, tensorCount(function))
                .mapToObj(i -> code.parameter("tensor" + i, Type.POINTER))
                .toList();
    }

    /** Adds {@code status name(context, arguments..., results...)}. */
    void emit(Program.Export export, String name) {
        Func function = export.function();
        Code code = new Code(function.head().element());
        SizeCode sizes = new SizeCode(code);
        RuntimeCalls runtime = new RuntimeCalls(unit, code, code.parameter("context", Type.POINTER), sizes);
        List<Val> tensors = tensorParameters(code, function);
        List<Val> arguments = tensors.subList(0, function.parameters().size());
        List<Val> results = tensors.subList(arguments.size(), tensors.size());
        checkArguments(export, arguments, runtime);

        TensorMemory memory = program.placement().memory(runtime);
        Span span = function.head().span();
        List<Val> data = IntStream.range(0, arguments.size())
                .mapToObj(i -> memory.borrow(
                        code.load(Type.POINTER, arguments.get(i)),
                        function.parameters().get(i).shape(),
                        span))
                .toList();
        List<Val> bound = function.head().sizes().stream()
                .map(symbol -> sizes.of(Dim.of(symbol)))
                .toList();
        Val out = program.call(code, runtime.context(), function, bound, data);
        data.forEach(memory::giveBack);
        Val resultSizes = code.offset(out, results.size());
        List<Val> shapes = function.body().yields().stream()
                .map(result -> code.array(result.shape().dims().stream()
                        .map(dim -> function.sizeResults().contains(dim)
                                ? code.load(
                                        Type.I64,
                                        code.offset(
                                                resultSizes,
                                                function.sizeResults().indexOf(dim)))
                                : sizes.of(dim))
                        .toList()))
                .toList();

        // Nothing is handed over before everything is known to fit.
        List<Val> onHost = new ArrayList<>();
        List<String> paths = export.arrangement().resultPaths();
        for (int i = 0; i < results.size(); i++) {
            onHost.add(memory.toHost(
                    code.load(Type.POINTER, code.offset(out, i)),
                    rank(function.body().yields().get(i)),
                    shapes.get(i),
                    span));
            Val subject = unit.text(function.name() + ": " + paths.get(i));
            runtime.require(
                    "mgrt_check_result",
                    results.get(i),
                    rank(function.body().yields().get(i)),
                    shapes.get(i),
                    subject);
        }
        for (int i = 0; i < results.size(); i++) {
            code.call(
                    Type.VOID,
                    "mgrt_hand_over",
                    runtime.context(),
                    results.get(i),
                    onHost.get(i),
                    runtime.type(),
                    rank(function.body().yields().get(i)),
                    shapes.get(i));
        }
        code.ret(Statuses.OK);
        unit.add(code.finish(name, Routine.Role.HOST, Type.I32, ""));
    }

    /** First the ranks, then each symbol from the first dimension that it stands alone in, then all dimensions. */
    private void checkArguments(Program.Export export, List<Val> arguments, RuntimeCalls runtime) {
        Code code = runtime.code();
        List<Tensor> parameters = export.function().parameters();

        List<String> subjects = Each.map(
                export.arrangement().argumentPaths(), path -> export.function().name() + ": argument '" + path + "'");
        IntFunction<Val> subject = i -> unit.text(subjects.get(i));
        Set<Symbol> bound = new HashSet<>();
        for (int i = 0; i < parameters.size(); i++) {
            runtime.require(
                    "mgrt_check_rank",
                    arguments.get(i),
                    rank(parameters.get(i)),
                    unit.text(parameters.get(i).shape().toString()),
                    subject.apply(i));
            for (int axis = 0; axis < parameters.get(i).rank(); axis++) {
                Optional<Symbol> symbol = parameters.get(i).dim(axis).asSymbol().filter(bound::add);
                if (symbol.isPresent()) {
                    runtime.sizes()
                            .bind(
                                    symbol.get(),
                                    code.load(Type.I64, code.offset(arguments.get(i), (long) SHAPE + axis)));
                }
            }
        }
        for (Solution solution : Solution.find(export.function().head().sizes(), Tensor.shapes(parameters))) {
            Val actual =
                    code.load(Type.I64, code.offset(arguments.get(solution.tensor()), (long) SHAPE + solution.axis()));
            Dim declared = parameters.get(solution.tensor()).dim(solution.axis());
            solve(solution, declared, actual, subjects.get(solution.tensor()), runtime);
        }
        for (int i = 0; i < parameters.size(); i++) {
            Val expected = runtime.sizes().array(parameters.get(i).shape().dims());
            runtime.require(
                    "mgrt_check_argument", arguments.get(i), rank(parameters.get(i)), expected, subject.apply(i));
        }
    }

    private void solve(Solution solution, Dim declared, Val actual, String subject, RuntimeCalls runtime) {
        Code code = runtime.code();
        Val quotient = code.div(code.sub(actual, runtime.sizes().of(solution.rest())), Val.of(solution.factor()));
        runtime.sizes().bind(solution.symbol(), code.min(code.max(quotient, Val.of(0)), Val.of(Dim.MAX)));
        String message = subject + " has the wrong shape: no whole " + solution.symbol() + " from 0 up makes "
                + declared + " equal to ";
        code.when(
                code.ne(runtime.sizes().of(declared), actual),
                () -> runtime.require(
                        "mgrt_fail_check",
                        unit.text(Failure.printable(message) + Failure.HOLE),
                        code.array(List.of(actual))));
    }

    private static Val rank(Tensor tensor) {
        return Val.of(tensor.rank());
    }
}
