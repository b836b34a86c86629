package org.mg.codegen.kernel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Op;
import org.mg.codegen.loops.Unit;

/** Emits each distinct kernel once, so that compile time follows the kernels and not the lines. */
public final class KernelTable {
    /** Kernels that differ only in their numbers, past this many, share one that takes those as arguments. */
    private static final int MAX_VARIANTS = 4;

    /** Writes a kernel's code for some target. */
    public interface Emitter {
        void emit(String name, KernelForm form, String comment);
    }

    public record Call(String kernel, List<Launch.Argument> arguments) {}

    private final Unit unit;
    private final Emitter emitter;
    private final Map<KernelForm, String> names = new HashMap<>();
    private final Map<KernelForm, Integer> variants = new HashMap<>();

    public KernelTable(Unit unit, Emitter emitter) {
        this.unit = unit;
        this.emitter = emitter;
    }

    /** How to launch the op. A new kernel is named after its {@code owner}. */
    public Call call(Op op, Equalities equalities, String owner) {
        Launch launch = Outliner.outline(op, equalities, false);
        if (!names.containsKey(launch.form())) {
            Launch general = Outliner.outline(op, equalities, true);
            launch = variants.merge(general.form(), 1, Integer::sum) > MAX_VARIANTS ? general : launch;
        }
        String name = names.computeIfAbsent(launch.form(), form -> {
            String fresh = unit.uniqueName(owner + "_kernel");
            emitter.emit(fresh, form, "first used for line " + op.span().line());
            return fresh;
        });
        return new Call(name, launch.arguments());
    }
}
