package org.mg.codegen.backend.llvm;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Lays LLVM's PTX out for a reader. LLVM puts the module's tables, and remarks on every kernel's shared memory, inside
 * the first kernel's heading. Here the tables come before all kernels, and each kernel says what it takes of the chip.
 */
public final class PtxLayout {
    /** The first line of a kernel, which {@link Traced} replaces by the kernel's launch comment. */
    static final String BEGIN = "// -- Begin function ";

    private static final Pattern FUNCTION =
            Pattern.compile("(?m)^.*-- Begin function (\\S+)\\n((?s:.*?))^(\\.(?:visible \\.entry|func) (?s:.*?)^})$");
    private static final Pattern VARIABLE = Pattern.compile("(?m)^\\.(?:global|const|shared) .*;$");
    private static final Pattern SHARED_ARRAY = Pattern.compile("\\.shared .*\\.b8 \\S+\\[(\\d+)];");
    private static final Pattern REMARK = Pattern.compile("(?m)^\\s*// demoted variable\\n| +// @\\S+$");

    private PtxLayout() {}

    public static String of(String ptx) {
        List<MatchResult> functions = FUNCTION.matcher(ptx).results().toList();
        if (functions.isEmpty()) {
            return ptx;
        }
        StringBuilder out =
                new StringBuilder(ptx.substring(0, functions.getFirst().start()));
        VARIABLE.matcher(functions.getFirst().group(2))
                .results()
                .forEach(variable -> out.append(variable.group()).append('\n'));
        functions.forEach(function -> out.append(function(function.group(1), function.group(3))));
        return out.append(ptx.substring(functions.getLast().end())).toString();
    }

    private static String function(String name, String code) {
        String resources = code.startsWith(".func")
                ? ""
                : "//   shared   %d bytes\n//   live     about %d registers\n"
                        .formatted(sharedBytes(code), RegisterPressure.of(code));
        return "\n" + BEGIN + name + "\n" + resources + REMARK.matcher(code).replaceAll("") + "\n";
    }

    private static long sharedBytes(String code) {
        return SHARED_ARRAY
                .matcher(code)
                .results()
                .mapToLong(array -> Long.parseLong(array.group(1)))
                .sum();
    }
}
