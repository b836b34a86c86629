package org.mg.codegen.backend.llvm;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Instruction;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.listing.Listing;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Writes one routine's body as LLVM basic blocks. */
final class RoutineWriter {
    private static final List<Val> READ_DATA_INTO_SECOND_LEVEL =
            List.of(new Val.Whole(0, Type.I32), new Val.Whole(2, Type.I32), new Val.Whole(1, Type.I32));
    /** A metadata node, numbered far past those of the debug information. */
    private static final String NO_UNROLLING = "!999999999";

    private static final Set<Opcode> STORAGE = Set.of(Opcode.STACK, Opcode.VARIABLE, Opcode.SHARED);

    private final Listing.Builder out;
    private final Function<Optional<Span>, String> attachments;
    private String attachment;
    private final Map<String, String> declarations;
    private final Deque<String> loops = new ArrayDeque<>();
    private String currentBlock = "entry";
    private int branches;

    /**
     * @param declarations gains, by name, a declaration of each function and shared variable that the body uses
     * @param attachments gives what ends the line of an instruction from some source
     */
    RoutineWriter(Listing.Builder out, Map<String, String> declarations, Function<Optional<Span>, String> attachments) {
        this.out = out;
        this.attachments = attachments;
        this.attachment = attachments.apply(Optional.empty());
        this.declarations = declarations;
    }

    void write(Routine routine) {
        label("entry");
        // LLVM promotes stack slots to registers, and keeps the frame fixed, only when they come first.
        Instruction.walk(routine.body(), instruction -> {
            if (instruction instanceof Instruction.Compute(var result, var opcode, var operands)) {
                if (opcode == Opcode.STACK) {
                    define(
                            result,
                            "alloca [" + Spelling.value(operands.getFirst()) + " x "
                                    + Spelling.type(operands.getLast().type()) + "], align 8");
                } else if (opcode == Opcode.VARIABLE) {
                    define(result, "alloca " + Spelling.type(operands.getFirst().type()) + ", align 8");
                } else if (opcode == Opcode.SHARED) {
                    shared(
                            result,
                            routine.name() + "_" + result.name(),
                            operands.getFirst(),
                            operands.getLast().type());
                } else if (opcode == Opcode.THREAD) {
                    declarations.put(Spelling.THREAD_REGISTER, "declare i32 @" + Spelling.THREAD_REGISTER + "()");
                }
            }
        });
        block(routine.body(), routine.result().equals(Type.VOID) ? "ret void" : "unreachable");
    }

    private void shared(Val.Register result, String variable, Val count, Type element) {
        declarations.put(
                variable,
                "@%s = internal addrspace(3) global [%s x %s] undef, align 16"
                        .formatted(variable, Spelling.value(count), Spelling.type(element)));
        define(result, "addrspacecast ptr addrspace(3) @" + variable + " to ptr");
    }

    private void block(List<Instruction> block, String terminator) {
        for (Instruction instruction : block) {
            switch (instruction) {
                case Instruction.From(var source) -> attachment = attachments.apply(source);
                case Instruction.Compute compute -> compute(compute);
                case Instruction.Store store ->
                    line("store " + Spelling.typed(store.inputs())
                            + Spelling.alignment(store.value().type()));
                case Instruction.Call(var result, var routine, var arguments) -> call(result, routine, arguments);
                case Instruction.For loop -> loop(loop);
                case Instruction.If branch -> branch(branch);
                case Instruction.Break _ -> {
                    line("br label %" + loops.element() + ".done");
                    return;
                }
                case Instruction.Return(var value) -> {
                    line("ret " + value.map(Spelling::typed).orElse("void"));
                    return;
                }
            }
        }
        line(terminator);
    }

    private void compute(Instruction.Compute compute) {
        Val.Register result = compute.result();
        Val first = compute.operands().getFirst();
        Optional<String> intrinsic = Spelling.intrinsic(compute.opcode(), first.type());
        if (intrinsic.isPresent()) {
            call(result, intrinsic.get(), compute.operands());
        } else if (compute.opcode() == Opcode.PREFETCH) {
            call(result, "llvm.prefetch.p0", Each.concat(List.of(first), READ_DATA_INTO_SECOND_LEVEL));
        } else if (compute.opcode() == Opcode.MASKED_LOAD) {
            masked(compute, "load", result.type(), 1);
        } else if (compute.opcode() == Opcode.MASKED_STORE) {
            masked(compute, "store", first.type(), 2);
        } else if (compute.opcode() == Opcode.ASYNC_COPY) {
            copyAsync(compute);
        } else if (compute.opcode() == Opcode.MATRIX_MUL_ADD) {
            multiplyMatrices(compute);
        } else if (compute.opcode() == Opcode.SPLAT) {
            String type = Spelling.type(result.type());
            String single = Spelling.value(result) + ".first";
            String mask = Spelling.type(Type.I32.times(result.lanes())) + " zeroinitializer";
            line(single + " = insertelement " + type + " poison, " + Spelling.typed(first) + ", i64 0");
            define(result, "shufflevector " + type + " " + single + ", " + type + " poison, " + mask);
        } else if (!STORAGE.contains(compute.opcode())) {
            define(result, Spelling.operation(compute));
        }
    }

    private void copyAsync(Instruction.Compute copy) {
        String intrinsic = "llvm.nvvm.cp.async.ca.shared.global."
                + Spelling.value(copy.operands().get(3)) + ".s";
        String name = Spelling.value(copy.result());
        declarations.put(intrinsic, "declare void @" + intrinsic + "(ptr addrspace(3), ptr addrspace(1), i32)");
        line(name + ".to = addrspacecast " + Spelling.typed(copy.operands().get(0)) + " to ptr addrspace(3)");
        line(name + ".from = addrspacecast " + Spelling.typed(copy.operands().get(1)) + " to ptr addrspace(1)");
        line("call void @%s(ptr addrspace(3) %s.to, ptr addrspace(1) %s.from, %s)"
                .formatted(intrinsic, name, name, Spelling.typed(copy.operands().get(2))));
    }

    /** As inline assembly, since LLVM has no intrinsic for 16 rows. That gives a structure, which becomes a vector. */
    private void multiplyMatrices(Instruction.Compute product) {
        String name = Spelling.value(product.result());
        int totals = product.result().lanes();
        Type element = product.result().type().times(1);
        String structure = "{" + String.join(", ", Collections.nCopies(totals, Spelling.type(element))) + "}";
        String types = element.equals(Type.F32) ? "f32.tf32.tf32.f32" : "f64.f64.f64.f64";
        String instruction = totals == 2
                ? "m8n8k4.row.col." + types + " {$0, $1}, {$2}, {$3}, {$4, $5};"
                : "m16n8k4.row.col." + types + " {$0, $1, $2, $3}, {$4, $5}, {$6}, {$7, $8, $9, $10};";
        String constraints = Stream.concat(
                        Collections.nCopies(totals, "=" + registerClass(element)).stream(),
                        product.operands().stream().map(operand -> registerClass(operand.type())))
                .collect(joining(","));
        line(
                "%s.all = call %s asm sideeffect \"mma.sync.aligned.%s\", \"%s\"(%s) convergent memory(inaccessiblemem: readwrite)"
                        .formatted(name, structure, instruction, constraints, Spelling.typed(product.operands())));
        String vector = "poison";
        for (int i = 0; i < totals; i++) {
            String next = i == totals - 1 ? name : name + ".with" + i;
            line("%s.at%s = extractvalue %s %s.all, %s".formatted(name, i, structure, name, i));
            line("%s = insertelement %s %s, %s %s.at%s, i64 %s"
                    .formatted(
                            next, Spelling.type(product.result().type()), vector, Spelling.type(element), name, i, i));
            vector = next;
        }
    }

    private static String registerClass(Type type) {
        return type.equals(Type.F64) ? "d" : type.equals(Type.F32) ? "f" : "r";
    }

    /** The intrinsic takes the alignment before the mask, which is at this position. */
    private void masked(Instruction.Compute compute, String access, Type vector, int position) {
        List<Val> arguments = new ArrayList<>(compute.operands());
        arguments.add(position, new Val.Whole(vector.bytes(), Type.I32));
        call(compute.result(), "llvm.masked.%s.v%s%s.p0".formatted(access, vector.lanes(), vector.times(1)), arguments);
    }

    private void call(Val.Register result, String routine, List<Val> arguments) {
        String callee = Spelling.type(result.type()) + " @" + routine;
        declarations.computeIfAbsent(
                routine,
                _ -> arguments.stream()
                        .map(argument -> Spelling.type(argument.type()))
                        .collect(joining(", ", "declare " + callee + "(", ")")));
        String call = "call " + callee + "(" + Spelling.typed(arguments) + ")";
        if (result.type().equals(Type.VOID)) {
            line(call);
        } else {
            define(result, call);
        }
    }

    private void loop(Instruction.For loop) {
        String name = loop.counter().name();
        String type = Spelling.type(loop.counter().type());
        String before = currentBlock;
        line("br label %" + name + ".test");
        label(name + ".test");
        line("%%%1$s = phi %4$s [ %2$s, %%%3$s ], [ %%%1$s.next, %%%1$s.step ]"
                .formatted(name, Spelling.value(loop.from()), before, type));
        line("%%%1$s.more = icmp slt %3$s %%%1$s, %2$s".formatted(name, Spelling.value(loop.to()), type));
        line("br i1 %%%1$s.more, label %%%1$s.body, label %%%1$s.done".formatted(name));
        label(name + ".body");
        loops.push(name);
        block(loop.body(), "br label %" + name + ".step");
        loops.pop();
        label(name + ".step");
        line("%%%1$s.next = add nsw %3$s %%%1$s, %2$s".formatted(name, Spelling.value(loop.step()), type));
        line("br label %" + name + ".test" + hints(loop));
        label(name + ".done");
    }

    /** A loop of tensor-core products fills the registers, and NVIDIA's assembler would spill some to unroll it. */
    private String hints(Instruction.For loop) {
        if (Each.only(Instruction.Compute.class, loop.body().stream())
                .noneMatch(step -> step.opcode() == Opcode.MATRIX_MUL_ADD)) {
            return "";
        }
        declarations.put(
                NO_UNROLLING, "%1$s = distinct !{%1$s, !{!\"llvm.loop.unroll.disable\"}}".formatted(NO_UNROLLING));
        return ", !llvm.loop " + NO_UNROLLING;
    }

    private void branch(Instruction.If branch) {
        String name = "if" + branches++;
        String join = "br label %" + name + ".done";
        String otherwise = name + (branch.otherwise().isEmpty() ? ".done" : ".else");
        line("br " + Spelling.typed(branch.condition()) + ", label %" + name + ".then, label %" + otherwise);
        label(name + ".then");
        block(branch.then(), join);
        if (!branch.otherwise().isEmpty()) {
            label(otherwise);
            block(branch.otherwise(), join);
        }
        label(name + ".done");
    }

    private void define(Val.Register result, String expression) {
        line("%" + result.name() + " = " + expression);
    }

    private void label(String name) {
        currentBlock = name;
        out.line(name + ":");
    }

    private void line(String text) {
        out.line("  " + text + attachment);
    }
}
