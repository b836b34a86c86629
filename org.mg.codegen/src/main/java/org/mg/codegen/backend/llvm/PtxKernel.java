package org.mg.codegen.backend.llvm;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mg.dsl.util.Each;

/**
 * One kernel's part of a PTX module, as {@link PtxLayout} gives it.
 *
 * @param preamble the module's first lines, which name the PTX version and the target
 * @param variables the declarations of the module's variables that the kernel uses
 * @param places those that its {@code .loc} lines can name, in the order of {@link DebugInfo#places}
 */
record PtxKernel(String name, String preamble, List<String> variables, String code, List<DebugInfo.Place> places) {
    private static final Pattern KERNEL = Pattern.compile("(?m)^" + PtxLayout.BEGIN + "(\\S+)\\n(?s:.*?)^}$");
    private static final Pattern VARIABLE =
            Pattern.compile("(?m)^\\.(?:global|const|shared) .*? ([\\w$]+)(?:\\[\\d+])?(?: = .*)?;\\n");
    private static final Pattern LOC = Pattern.compile("(\\.loc\\s+\\d+) (\\d+) (\\d+)");

    /** LLVM numbers these by the kernel's position in its module. */
    private static final Pattern NUMBERED = Pattern.compile("(BB|__local_depot)\\d+");

    /** The kernels of {@code ptx}, which was compiled from {@code module}. */
    static List<PtxKernel> split(String ptx, Traced module) {
        List<MatchResult> kernels = KERNEL.matcher(ptx).results().toList();
        String head = ptx.substring(0, kernels.getFirst().start());
        String preamble = VARIABLE.matcher(head).replaceAll("").strip() + "\n\n";
        List<MatchResult> variables = VARIABLE.matcher(head).results().toList();
        return Each.map(
                kernels,
                kernel -> new PtxKernel(
                        kernel.group(1),
                        preamble,
                        variables.stream()
                                .filter(variable -> kernel.group().contains(variable.group(1)))
                                .map(variable -> variable.group().strip())
                                .toList(),
                        "\n" + kernel.group(),
                        module.places(kernel.group(1))));
    }

    /** The same code for an equal kernel, which has another name, source and position in its module. */
    PtxKernel as(String newName, List<DebugInfo.Place> newPlaces, int position) {
        Map<DebugInfo.Place, DebugInfo.Place> moves = new HashMap<>();
        Streams.forEachPair(places.stream(), newPlaces.stream(), moves::put);
        String moved = LOC.matcher(code).replaceAll(loc -> {
            DebugInfo.Place place = moves.getOrDefault(
                    new DebugInfo.Place(Integer.parseInt(loc.group(2)), Integer.parseInt(loc.group(3))),
                    new DebugInfo.Place(0, 0));
            return "$1 " + place.line() + " " + place.column();
        });
        return new PtxKernel(
                newName,
                preamble,
                Each.map(variables, variable -> variable.replace(name, newName)),
                Splitter.on(name)
                        .splitToStream(moved)
                        .map(part -> NUMBERED.matcher(part).replaceAll("$1" + position))
                        .collect(Collectors.joining(newName)),
                newPlaces);
    }
}
