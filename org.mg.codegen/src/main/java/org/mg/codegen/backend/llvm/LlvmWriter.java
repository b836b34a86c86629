package org.mg.codegen.backend.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.mg.codegen.backend.loops.Attribution;
import org.mg.codegen.backend.loops.Data;
import org.mg.codegen.backend.loops.Instruction;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Target;
import org.mg.dsl.source.Span;

/** The loop IR as LLVM IR text. */
public final class LlvmWriter {
    private final Unit unit;
    private final Map<String, Data> data;
    private final Target target;
    private final Set<String> inFiles;
    private final Listing.Builder out = new Listing.Builder();
    private final Optional<DebugInfo> debug;
    private final Map<String, String> declarations = new TreeMap<>();
    private final Set<String> included = new HashSet<>();
    private final List<Routine> routines = new ArrayList<>();
    private final Set<String> addressed = new TreeSet<>();

    private LlvmWriter(Unit unit, Target target, Set<String> inFiles, Optional<DebugInfo> debug) {
        this.debug = debug;
        this.inFiles = inFiles;
        this.unit = unit;
        this.data = unit.data();
        this.target = target;
    }

    public static String write(Unit unit, Target target) {
        return write(unit, unit.routines().values(), target, Set.of());
    }

    /**
     * A module with some of the routines, and the helpers and data that those use. It declares the other routines.
     *
     * @param inFiles the data that the assembler is to take from files of the same names, instead of from the text
     */
    public static String write(Unit unit, Collection<Routine> part, Target target, Set<String> inFiles) {
        return new LlvmWriter(unit, target, inFiles, Optional.empty()).module(part);
    }

    /** The whole unit, with a {@code !dbg} on each instruction. */
    public static Traced trace(Unit unit, Target target) {
        return trace(unit, unit.routines().values(), target);
    }

    static Traced trace(Unit unit, Collection<Routine> part, Target target) {
        DebugInfo debug = new DebugInfo();
        return new Traced(unit, new LlvmWriter(unit, target, Set.of(), Optional.of(debug)).module(part), debug);
    }

    private String module(Collection<Routine> part) {
        out.line("target triple = \"" + target.triple() + "\"");
        out.line("");
        part.forEach(this::include);
        routines.forEach(this::routine);
        data.forEach((name, content) -> {
            if (included.contains(name) && inFiles.contains(name)) {
                out.line(((Cpu) target).platform().including(name));
                out.line("@" + name + " = external hidden constant i8");
            } else if (included.contains(name)) {
                out.line("@" + name + " = private constant " + initialiser(content));
            }
        });
        addressed.forEach(name -> declarations.putIfAbsent(
                name, "declare " + head(requireNonNull(unit.routines().get(name)))));
        declarations.keySet().removeAll(included);
        declarations.values().forEach(out::line);
        out.line("");
        out.line("attributes #0 = { nounwind" + target.attributes() + " }");
        if (target instanceof Cpu cpu && routines.stream().anyMatch(LlvmWriter::isPortable)) {
            out.line("attributes #1 = { nounwind" + cpu.plainestAttributes() + " }");
        }
        debug.ifPresent(info -> info.write(out));
        launchBounds(debug.map(DebugInfo::size).orElse(0));
        return out.build().text();
    }

    private void launchBounds(int firstNode) {
        List<String> nodes = new ArrayList<>();
        for (Routine routine : routines) {
            for (Instruction.Compute thread : routine.find(Opcode.THREAD)) {
                Val resident = thread.operands().getLast();
                nodes.add("!" + (firstNode + nodes.size()));
                out.line(nodes.getLast() + " = !{ptr @" + routine.name() + ", !\"reqntidx\", i32 "
                        + Spelling.value(thread.operands().getFirst())
                        + (resident.is(0) ? "" : ", !\"minctasm\", i32 " + Spelling.value(resident)) + "}");
            }
        }
        if (!nodes.isEmpty()) {
            out.line("!nvvm.annotations = !{" + String.join(", ", nodes) + "}");
        }
    }

    private void include(Routine routine) {
        if (!included.add(routine.name())) {
            return;
        }
        routines.add(routine);
        Instruction.walk(routine.body(), instruction -> {
            if (instruction instanceof Instruction.Call call) {
                use(call.routine());
            }
            for (Val input : instruction.inputs()) {
                if (input instanceof Val.Global(String name)) {
                    use(name);
                }
            }
        });
    }

    private void use(String name) {
        Routine routine = unit.routines().get(name);
        if (routine != null && (routine.role() == Routine.Role.HELPER || routine.role() == Routine.Role.INLINED)) {
            include(routine);
        } else if (routine != null) {
            addressed.add(name);
        } else if (data.containsKey(name) && included.add(name) && data.get(name) instanceof Data.Addresses table) {
            table.routines().forEach(this::use);
        }
    }

    private void routine(Routine routine) {
        routine.comment().lines().forEach(line -> out.line("; " + line));
        Attribution whole = unit.attribution(routine.name()).orElse(null);
        if (debug.isPresent() && whole != null) {
            int scope = debug.get().subprogram(routine.name(), whole);
            define(
                    routine,
                    " !dbg !" + scope,
                    source -> ", !dbg !" + debug.get().location(scope, whole, source.orElseGet(whole::start)));
        } else {
            define(routine, "", _ -> "");
        }
    }

    private void define(Routine routine, String attachment, Function<Optional<Span>, String> attachments) {
        out.line("define " + head(routine) + (routine.role() == Routine.Role.INLINED ? " alwaysinline" : "")
                + (isPortable(routine) ? " #1" : " #0") + attachment + " {");
        new RoutineWriter(out, declarations, attachments).write(routine);
        out.line("}");
        out.line("");
    }

    private static boolean isPortable(Routine routine) {
        return routine.role() == Routine.Role.PORTABLE_ENTRY;
    }

    private static String head(Routine routine) {
        String linkage = switch (routine.role()) {
            case ENTRY, PORTABLE_ENTRY -> "";
            case HOST, KERNEL -> "hidden ";
            case HELPER, INLINED -> "internal ";
            case GPU_KERNEL -> "ptx_kernel ";
        };
        String parameters = routine.parameters().stream()
                .map(parameter -> parameter(routine, parameter))
                .collect(joining(", "));
        return linkage + Spelling.type(routine.result()) + " @" + routine.name() + "(" + parameters + ")";
    }

    /** Nothing that a GPU kernel writes is reached by another pointer, so its reads can take the read-only cache. */
    private static String parameter(Routine routine, Val.Register parameter) {
        return routine.role() == Routine.Role.GPU_KERNEL && parameter.type().equals(Type.POINTER)
                ? "ptr noalias " + Spelling.value(parameter)
                : Spelling.typed(parameter);
    }

    private static String initialiser(Data content) {
        return switch (content) {
            case Data.Text(String text) -> Spelling.bytes((text + "\0").getBytes(UTF_8));
            case Data.Words words -> Spelling.bytes(words.bytes()) + ", align 64";
            case Data.Addresses(var routines) ->
                routines.stream()
                        .map(name -> "ptr @" + name)
                        .collect(joining(", ", "[" + routines.size() + " x ptr] [", "]"));
        };
    }
}
