package org.mg.codegen.backend.llvm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.codegen.backend.loops.Attribution;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.listing.Listing;
import org.mg.dsl.source.Span;

/** An LLVM module with debug locations. It uses them to link the lines of LLVM's output back to the source. */
public record Traced(Unit unit, String ir, DebugInfo debug) {

    private static final Pattern LOC = Pattern.compile("\\s*\\.loc\\s+\\d+ (\\d+) (\\d+).*");
    private static final Pattern BEGIN = Pattern.compile("-- Begin function (\\S+)");
    private static final Pattern DEBUG_ONLY = Pattern.compile(
            "(\\.?L|\\$L__)(tmp|func_begin)\\d+:|\\$L__func_end\\d+:|\\s*\\.section\\s+\\.debug.*|\\s*\\.(cfi_|file\\s).*|\\.Lline_table.*");

    private static final Pattern LOCATION =
            Pattern.compile("!(\\d+) = (?:distinct )?!DILocation\\(line: (\\d+), column: (\\d+)");
    private static final Pattern DEFINE = Pattern.compile("define .*?@([\\w.]+)\\(.*");
    private static final Pattern ATTACHMENT = Pattern.compile(",? !dbg !(\\d+)");

    /**
     * Of a CPU's assembly or PTX.
     *
     * @param keepsDirectives whether {@code .loc} and its like stay in the text
     */
    public Listing assembly(String text, boolean keepsDirectives) {
        Listing.Builder out = new Listing.Builder();
        addAssembly(text, keepsDirectives, out);
        return out.build();
    }

    void addAssembly(String text, boolean keepsDirectives, Listing.Builder out) {
        List<String> lines = text.lines().toList();
        Set<Span> users = Set.of();
        Set<Span> sources = Set.of();
        int start = 0;
        for (String line : lines) {
            Matcher location = LOC.matcher(line);
            Matcher begin = BEGIN.matcher(line);
            boolean isDirective = location.matches();
            if (isDirective) {
                sources = debug.sources(
                        new DebugInfo.Place(Integer.parseInt(location.group(1)), Integer.parseInt(location.group(2))));
            } else if (begin.find()) {
                users = users(begin.group(1));
                start = out.lines();
                if (line.startsWith(PtxLayout.BEGIN)) {
                    header(begin.group(1)).forEach(comment -> out.line("// " + comment));
                    continue;
                }
            }
            if (keepsDirectives || !(isDirective || DEBUG_ONLY.matcher(line).matches())) {
                // The comment after a .loc repeats the file's name, and NVIDIA's assembler refuses what is not ASCII.
                out.line(isDirective ? line.replaceFirst("\\s*(//|#).*", "") : line, sources);
            }
            if (line.endsWith("-- End function")) {
                out.link(users, start);
                sources = Set.of();
            }
        }
    }

    List<DebugInfo.Place> places(String routine) {
        return debug.places(routine);
    }

    /** LLVM drops comments, and a GPU kernel's says how to launch it. */
    private List<String> header(String name) {
        Routine routine = unit.routines().get(name);
        return routine != null && routine.role() == Routine.Role.GPU_KERNEL
                ? routine.comment().lines().toList()
                : List.of();
    }

    /** Of LLVM IR. */
    public Listing llvm(String text, boolean keepsMetadata) {
        List<String> lines = text.lines().toList();
        Map<String, Set<Span>> sources = new HashMap<>();
        lines.stream()
                .map(LOCATION::matcher)
                .filter(Matcher::lookingAt)
                .forEach(node -> sources.put(
                        node.group(1),
                        debug.sources(new DebugInfo.Place(
                                Integer.parseInt(node.group(2)), Integer.parseInt(node.group(3))))));
        Listing.Builder out = new Listing.Builder();
        Set<Span> users = Set.of();
        int start = 0;
        for (String line : lines) {
            Matcher define = DEFINE.matcher(line);
            if (define.matches()) {
                users = users(define.group(1));
                start = out.lines();
            }
            Matcher attachment = ATTACHMENT.matcher(line);
            if (!line.startsWith("@") && attachment.find()) {
                Set<Span> spans = sources.getOrDefault(attachment.group(1), Set.of());
                out.line(keepsMetadata ? line : attachment.replaceFirst(""), spans);
            } else if (keepsMetadata
                    || !line.matches("!llvm\\.(dbg|module).*|!\\d+ = ((distinct )?!DI.*|!\\{}|.*Debug Info.*)")) {
                out.line(line);
            }
            if (line.equals("}")) {
                out.link(users, start);
            }
        }
        return out.build();
    }

    private Set<Span> users(String routine) {
        return unit.attribution(routine).map(Attribution::users).orElse(Set.of());
    }
}
