package org.mg.codegen.backend.loops;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.listing.Listing;
import org.mg.dsl.source.Span;

/** The loop IR as text for people: {@code mgc ir --stage loops}. */
public final class LoopPrinter {
    private final Listing.Builder out;
    private final Optional<Attribution> attribution;
    private Set<Span> sources = Set.of();

    private LoopPrinter(Listing.Builder out, Optional<Attribution> attribution) {
        this.out = out;
        this.attribution = attribution;
    }

    public static Listing print(Unit unit) {
        Listing.Builder out = new Listing.Builder();
        unit.routines().forEach((name, routine) -> new LoopPrinter(out, unit.attribution(name)).routine(routine));
        return out.build();
    }

    private void routine(Routine routine) {
        int start = out.lines();
        routine.comment().lines().forEach(text -> line(0, "// " + text));
        String parameters = routine.parameters().stream()
                .map(p -> value(p) + ": " + p.type())
                .collect(joining(", "));
        String role = routine.role().name().toLowerCase(Locale.ROOT);
        line(0, role + " @" + routine.name() + "(" + parameters + ") -> " + routine.result() + " {");
        block(1, routine.body());
        line(0, "}");
        attribution.ifPresent(whole -> out.link(whole.users(), start));
        out.line("");
    }

    private void block(int depth, List<Instruction> block) {
        for (Instruction instruction : block) {
            String inputs =
                    instruction.inputs().stream().map(LoopPrinter::value).collect(joining(", "));
            switch (instruction) {
                case Instruction.Compute(var result, var opcode, var _) ->
                    line(depth, defining(result, opcode.name().toLowerCase(Locale.ROOT) + " " + inputs));
                case Instruction.Call(var result, var routine, var _) ->
                    line(depth, defining(result, "call @" + routine + "(" + inputs + ")"));
                case Instruction.From(var source) ->
                    sources = source.flatMap(span -> attribution.map(routine -> routine.sources(span)))
                            .orElse(Set.of());
                case Instruction.Store _ -> line(depth, "store " + inputs);
                case Instruction.Break _ -> line(depth, "break");
                case Instruction.Return _ -> line(depth, ("return " + inputs).strip());
                case Instruction.For(var counter, var from, var to, var step, var body) -> {
                    line(
                            depth,
                            "for %s = %s to %s step %s {"
                                    .formatted(value(counter), value(from), value(to), value(step)));
                    block(depth + 1, body);
                    line(depth, "}");
                }
                case Instruction.If(var _, var then, var otherwise) -> {
                    line(depth, "if " + inputs + " {");
                    block(depth + 1, then);
                    if (!otherwise.isEmpty()) {
                        line(depth, "} else {");
                        block(depth + 1, otherwise);
                    }
                    line(depth, "}");
                }
            }
        }
    }

    private static String defining(Val.Register result, String expression) {
        return result.type().equals(Type.VOID)
                ? expression
                : value(result) + " = " + expression + " : " + result.type();
    }

    private static String value(Val value) {
        return switch (value) {
            case Val.Register register -> "%" + register.name();
            case Val.Real real -> Double.toString(real.value());
            case Val.Whole whole -> Long.toString(whole.value());
            case Val.Global global -> "@" + global.name();
        };
    }

    private void line(int depth, String text) {
        out.line("  ".repeat(depth) + text, sources);
    }
}
