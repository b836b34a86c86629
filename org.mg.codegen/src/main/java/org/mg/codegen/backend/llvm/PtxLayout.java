package org.mg.codegen.backend.llvm;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lays LLVM's PTX out for a reader. LLVM puts the module's declarations, and remarks on every kernel's shared memory,
 * inside the first kernel's heading. Here the declarations come before it, and each kernel says what it takes of the chip.
 */
public final class PtxLayout {
    /** The first line of a kernel, which {@link Traced} replaces by the kernel's launch comment. */
    static final String BEGIN = "// -- Begin function ";

    private static final Pattern KERNEL = Pattern.compile(
            "(?m)^\\t// \\.globl.*-- Begin function (\\S+)\\n((?s:.*?))^(\\.visible \\.entry (?s:.*?)^})$");
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*//.*\\n");
    private static final Pattern SHARED_ARRAY = Pattern.compile("\\.shared .*\\.b8 \\S+\\[(\\d+)];");
    private static final Pattern REMARK =
            Pattern.compile("(?m)^\\s*// (?:demoted variable|(?:begin|end) inline asm)\\n| +// @\\S+$");

    private PtxLayout() {}

    public static String of(String ptx) {
        return KERNEL.matcher(ptx)
                .replaceAll(kernel -> Matcher.quoteReplacement(
                        COMMENT_LINE.matcher(kernel.group(2)).replaceAll("")
                                + kernel(kernel.group(1), kernel.group(3))));
    }

    private static String kernel(String name, String code) {
        return "\n%s%s\n//   shared   %s bytes\n//   live     about %s registers\n%s"
                .formatted(
                        BEGIN,
                        name,
                        sharedBytes(code),
                        RegisterPressure.of(code),
                        REMARK.matcher(code).replaceAll(""));
    }

    private static long sharedBytes(String code) {
        return SHARED_ARRAY
                .matcher(code)
                .results()
                .mapToLong(array -> Long.parseLong(array.group(1)))
                .sum();
    }
}
