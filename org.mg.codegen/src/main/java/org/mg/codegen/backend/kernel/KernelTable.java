package org.mg.codegen.backend.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.backend.loops.Attribution;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Interruption;

/** Emits each distinct kernel once, so that compile time follows the kernels and not the lines. */
public final class KernelTable {
    /** Kernels that differ only in their numbers, past this many, share one that takes those as arguments. */
    private static final int MAX_VARIANTS = 4;

    /** The same for sizes, on the CPU. Known sizes are worth more, so more kernels get to keep them. */
    private static final int MAX_SIZED_VARIANTS = 32;

    /** Writes a kernel's code for some target. */
    public interface Emitter {
        /** The code may depend only on the use's form. The rest is for comments and messages. */
        void emit(String name, Use first);

        /** What the host code is compiled for. */
        Cpu host();

        /** Only a GPU's kernels have one. */
        default Optional<KernelAbi> abi() {
            return Optional.empty();
        }
    }

    /** A launch, with the op that it runs and the function that that is in. */
    public record Use(Launch launch, Op op, Func owner, Equalities equalities, boolean isInlined) {
        public Span span() {
            return op.span();
        }

        public String comment() {
            return "first used for line " + span().line();
        }

        /** Whether this result starts as another tensor's elements. */
        public boolean updates(Tensor result) {
            return Each.any(
                    ((Kernel) op.kind()).updates(), stage -> stage.result().equals(result));
        }
    }

    public record Call(String kernel, List<Launch.Argument> arguments) {}

    private final Unit unit;
    private final Emitter emitter;

    private record Emitted(String name, List<Span> origins, Attribution attribution) {}

    private final Map<KernelForm, Emitted> emitted = new HashMap<>();
    private final Map<KernelForm, Integer> variants = new HashMap<>();
    private final Map<KernelForm, Integer> sizedVariants = new HashMap<>();

    public KernelTable(Unit unit, Emitter emitter) {
        this.unit = unit;
        this.emitter = emitter;
    }

    public Cpu host() {
        return emitter.host();
    }

    /** How to launch the op. A new kernel is named after its {@code owner}. */
    public Call call(Op op, Equalities equalities, Func owner) {
        Interruption.check();
        ElementType element = owner.head().element();
        Launch launch = Outliner.outline(op, element, equalities, emitter.abi(), Outliner.Passing.NOTHING);
        Emitted kernel = emitted.get(launch.form());
        if (kernel == null) {
            launch = generalised(launch, op, element, equalities);
            Use use = new Use(launch, op, owner, equalities, false);
            kernel = emitted.computeIfAbsent(launch.form(), _ -> emit(use));
        }
        kernel.attribution.share(op.span(), kernel.origins, origins(launch.form(), op.span()));
        return new Call(kernel.name, launch.arguments());
    }

    /** The same for a kernel whose code goes into its caller's, and so is never a more general one. */
    public Call inline(Op op, Equalities equalities, Func owner) {
        Launch launch =
                Outliner.outline(op, owner.head().element(), equalities, emitter.abi(), Outliner.Passing.NOTHING);
        return new Call(emit(new Use(launch, op, owner, equalities, true)).name, launch.arguments());
    }

    /** The launch of a kernel that is new, or that of a more general one if there are too many like it. */
    private Launch generalised(Launch exact, Op op, ElementType element, Equalities equalities) {
        Launch anyNumbers = Outliner.outline(op, element, equalities, emitter.abi(), Outliner.Passing.NUMBERS);
        Launch launch = variants.merge(anyNumbers.form(), 1, Integer::sum) > MAX_VARIANTS ? anyNumbers : exact;
        if (emitter.abi().isPresent() || emitted.containsKey(launch.form())) {
            return launch;
        }
        Launch anySizes = Outliner.outline(op, element, equalities, emitter.abi(), Outliner.Passing.NUMBERS_AND_SIZES);
        return sizedVariants.merge(anySizes.form(), 1, Integer::sum) > MAX_SIZED_VARIANTS ? anySizes : launch;
    }

    private Emitted emit(Use use) {
        Span span = use.op.span();
        Emitted kernel = new Emitted(
                unit.uniqueName(use.owner.name() + "_kernel"), origins(use.launch.form(), span), new Attribution(span));
        unit.attribute(kernel.name, kernel.attribution);
        Launch traced = new Launch(use.launch.form().from(span), use.launch.arguments());
        emitter.emit(kernel.name, new Use(traced, use.op, use.owner, use.equalities, use.isInlined));
        return kernel;
    }

    private static List<Span> origins(KernelForm form, Span whole) {
        List<Span> origins = new ArrayList<>();
        for (Nest stage : form.stages()) {
            for (int node = 0; node < stage.payload().nodes().size(); node++) {
                origins.add(stage.payload().origins().getOrDefault(node, whole));
            }
        }
        return origins;
    }
}
