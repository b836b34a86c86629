package org.mg.simulator.isa;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.Fault.Cause;
import org.mg.gpu.Fault.Position;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.DecodedInstruction;
import org.mg.simulator.machine.DecodedInstruction.Label;
import org.mg.simulator.machine.DecodedKernel;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.GlobalMemory;
import org.mg.simulator.ptx.PtxModule;
import org.mg.simulator.ptx.PtxModule.Function;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Statement;
import org.mg.simulator.ptx.Statement.Instruction;

/**
 * Turns a kernel's syntax tree into a flat list of {@link DecodedInstruction}s, called steps. Calls are inlined, so a
 * warp needs no call stack.
 */
public final class Decoder {
    private static final int DEEPEST_CALLS = 100;

    private final PtxModule module;
    private final PtxScope moduleScope;
    private final Storage storage;
    private final List<DecodedInstruction> steps = new ArrayList<>();
    private final Set<String> inlining = new HashSet<>();
    private int ptxLine;
    private Optional<Position> position = Optional.empty();

    private Decoder(PtxModule module, PtxScope moduleScope, Storage storage) {
        this.module = module;
        this.moduleScope = moduleScope;
        this.storage = storage;
    }

    /** Every kernel of the module. The variables that they use are allocated and initialised. */
    public static List<DecodedKernel> decode(PtxModule module, GlobalMemory memory) {
        ModuleStorage shared = new ModuleStorage(memory);
        PtxScope scope = new PtxScope(null, module.variables());
        return module.functions().values().stream()
                .filter(Function::isKernel)
                .map(kernel -> new Decoder(module, scope, new Storage(shared, kernel.parameters())).program(kernel))
                .toList();
    }

    private DecodedKernel program(Function kernel) {
        inline(kernel);
        add(Warp::exit, null, List.of(), false);
        return new DecodedKernel(
                kernel,
                steps,
                storage.registerCount(),
                kernel.parameters().stream().map(storage::region).toList(),
                storage.memory());
    }

    private void inline(Function function) {
        Label end = new Label();
        block(function.body(), new PtxScope(new PtxScope(moduleScope, function.results()), function.parameters()), end);
        end.place(steps.size());
    }

    private void block(List<Statement> statements, PtxScope outer, Label end) {
        PtxScope scope = new PtxScope(outer, statements);
        for (Statement statement : statements) {
            switch (statement) {
                case Instruction instruction -> instruction(new Operands(instruction, scope, storage), end);
                case Statement.Label label ->
                    scope.label(label.name()).orElseThrow().place(steps.size());
                case Statement.Nested nested -> block(nested.statements(), scope, end);
                case Statement.Location(int file, int line, int column) -> {
                    // LLVM gives line 0 to code that it merged from several lines. We keep the previous line then.
                    if (line != 0) {
                        position = Optional.of(new Position(module.files().getOrDefault(file, "?"), line, column));
                    }
                }
                case Statement.Variable _, Statement.BranchTargets _ -> {}
            }
        }
    }

    private void instruction(Operands operands, Label end) {
        Instruction instruction = operands.instruction();
        ptxLine = instruction.line();
        Source guard = instruction.guard() == null ? null : operands.value(instruction.guard(), PtxType.PRED);
        switch (instruction.mnemonic()) {
            case "bra", "bra.uni" -> {
                operands.requireCount(1);
                jump(guard, label(operands, operands.name(operands.at(0))));
            }
            case "brx.idx", "brx.idx.uni" -> jumpThroughTable(guard, operands);
            case "call", "call.uni" -> call(guard, operands);
            case "ret", "ret.uni" -> {
                if (inlining.isEmpty()) {
                    add(Warp::exit, guard, List.of(), false);
                } else {
                    jump(guard, end);
                }
            }
            case "exit" -> add(Warp::exit, guard, List.of(), false);
            case "trap" -> add(Decoder::trap, guard, List.of(), false);
            default -> {
                Semantics form = InstructionSet.PTX
                        .find(instruction.mnemonic())
                        .orElseThrow(() -> PtxModule.refusal(
                                ptxLine, "it does not know the instruction " + instruction.mnemonic()));
                add(form.decode(operands), guard, List.of(), true);
            }
        }
    }

    private static void trap(Warp warp, int lanes) {
        throw warp.fault(Cause.TRAP, Integer.numberOfTrailingZeros(lanes), "the kernel stopped itself with a trap");
    }

    private static Label label(Operands operands, String name) {
        return operands.scope().label(name).orElseThrow(() -> operands.refusal("the label " + name + " is unknown"));
    }

    private void jump(@Nullable Source guard, Label target) {
        add((warp, lanes) -> warp.jump(lanes, target.step()), guard, List.of(target), false);
    }

    private void jumpThroughTable(@Nullable Source guard, Operands operands) {
        operands.requireCount(2);
        Source index = operands.source(0, PtxType.U32);
        List<String> names = operands.scope()
                .table(operands.name(operands.at(1)))
                .orElseThrow(() -> operands.refusal("the table of targets is unknown"));
        List<Label> targets = names.stream().map(name -> label(operands, name)).toList();
        Action jump = (warp, lanes) -> {
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                long chosen = PtxType.U32.value(index.values(warp)[lane]);
                if (chosen >= targets.size()) {
                    throw warp.fault(Cause.OUT_OF_BOUNDS, lane, "a branch's index, " + chosen + ", is out of bounds");
                }
                warp.jump(1 << lane, targets.get((int) chosen).step());
            }
        };
        add(jump, guard, targets, false);
    }

    private void call(@Nullable Source guard, Operands operands) {
        Call call = Call.decode(operands, module);
        if (!inlining.add(call.callee().name()) || inlining.size() > DEEPEST_CALLS) {
            throw operands.refusal("recursion and calls more than " + DEEPEST_CALLS + " deep are not simulated");
        }
        Optional<Position> callSite = position;
        Label after = new Label();
        if (guard != null) {
            jump(new Source.Negation(guard), after);
        }
        add(call.passArguments(), null, List.of(), true);
        inline(call.callee());
        add(call.passResults(), null, List.of(), true);
        after.place(steps.size());
        inlining.remove(call.callee().name());
        position = callSite;
    }

    private void add(Action action, @Nullable Source guard, List<Label> targets, boolean continues) {
        if (steps.size() == Clock.MOST_STEPS) {
            throw PtxModule.refusal(ptxLine, "the kernel has more than " + Clock.MOST_STEPS + " instructions");
        }
        steps.add(new DecodedInstruction(action, guard, targets, continues || guard != null, ptxLine, position));
    }
}
