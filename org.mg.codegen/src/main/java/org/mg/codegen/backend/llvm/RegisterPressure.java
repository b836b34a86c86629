package org.mg.codegen.backend.llvm;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The most 32-bit registers that a thread of a PTX kernel holds values in at once, by liveness analysis. PTX declares a
 * register for every value, so its own counts say nothing about what NVIDIA's assembler will allocate.
 */
final class RegisterPressure {
    private static final Pattern REGISTER = Pattern.compile("%(?:r|rs|rd|f|fd)\\d+");
    private static final Pattern JUMP = Pattern.compile("(@\\S+\\s+)?(?:bra(?:\\.uni)?\\s+(\\S+)|ret);");
    private static final Pattern WRITES_NOTHING = Pattern.compile("(?:@\\S+\\s+)?(?:st|red|bar|cp)\\.");

    /** The results come first: up to a comma, or in braces. */
    private static final Pattern RESULTS = Pattern.compile("(?:\\{ \\.reg[^;]*; )?[^,{]*(?:\\{[^}]*})?");

    /** A label, or an instruction. Each 32-bit half of a register has a number. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Step(String text, int[] written, int[] read) {}

    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, BitSet> liveAtLabels = new HashMap<>();
    private int most;

    private RegisterPressure() {}

    static int of(String kernel) {
        RegisterPressure pressure = new RegisterPressure();
        List<Step> steps = kernel.lines()
                .map(line -> line.contains("//") ? line.substring(0, line.indexOf("//")) : line)
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("."))
                .map(pressure::step)
                .toList();
        while (pressure.walksBackwardsToMore(steps)) {
            // What is live at the head of a loop is live at its end too, which only the next walk sees.
        }
        return pressure.most;
    }

    private Step step(String text) {
        Matcher results = RESULTS.matcher(text);
        int split = !WRITES_NOTHING.matcher(text).lookingAt() && results.lookingAt() ? results.end() : 0;
        return new Step(text, registers(text.substring(0, split)), registers(text.substring(split)));
    }

    private int[] registers(String operands) {
        return REGISTER.matcher(operands)
                .results()
                .map(MatchResult::group)
                .flatMapToInt(name -> {
                    int low = 2 * numbers.computeIfAbsent(name, _ -> numbers.size());
                    return name.charAt(2) == 'd' ? IntStream.of(low, low + 1) : IntStream.of(low);
                })
                .toArray();
    }

    /** Whether more turned out to be live at some label. */
    private boolean walksBackwardsToMore(List<Step> steps) {
        boolean grew = false;
        BitSet live = new BitSet();
        for (Step step : steps.reversed()) {
            Matcher jump = JUMP.matcher(step.text);
            if (step.text.endsWith(":")) {
                String label = step.text.substring(0, step.text.length() - 1);
                grew |= !live.equals(liveAtLabels.put(label, (BitSet) live.clone()));
            } else if (jump.matches()) {
                if (jump.group(1) == null) {
                    live.clear();
                }
                live.or(liveAtLabels.getOrDefault(jump.group(2), new BitSet()));
            }
            for (int register : step.written) {
                live.clear(register);
            }
            for (int register : step.read) {
                live.set(register);
            }
            most = Math.max(most, live.cardinality());
        }
        return grew;
    }
}
