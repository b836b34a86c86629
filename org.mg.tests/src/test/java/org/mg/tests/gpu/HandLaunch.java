package org.mg.tests.gpu;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.gpu.Dim3;
import org.mg.simulator.KernelStatistics;
import org.mg.simulator.Simulator;
import org.mg.tests.support.Run;

/**
 * Launches the kernels of a def called {@code f} in the simulator, knowing nothing but their header comments.
 *
 * @param maxBlocks a grid is cut to this many
 */
record HandLaunch(String def, String ptx, long maxBlocks) {
    private static final Pattern HEADER = Pattern.compile("(?m)^// (f_kernel\\w+): .*\\n((?://   .*\\n)+)");
    private static final Pattern LINE = Pattern.compile("//   (\\w+) +(.*)");
    private static final Pattern TENSOR =
            Pattern.compile("\\w+ tensor\\[(\\S+) x (\\S+)], (argument|result) (\\d) of f");

    static HandLaunch of(String def, Object... flags) {
        Object[] command = Stream.concat(Stream.of("ptx", Run.written(def)), Stream.of(flags))
                .toArray();
        return new HandLaunch(def, Run.mgc(command).succeeded().out(), Long.MAX_VALUE);
    }

    HandLaunch onAtMost(long blocks) {
        return new HandLaunch(def, ptx, blocks);
    }

    HandLaunch edited(UnaryOperator<String> edit) {
        return new HandLaunch(def, edit.apply(ptx), maxBlocks);
    }

    /** Asserts that the kernels compute what the interpreter does, and gives their counts. */
    KernelStatistics check(Matrix result, Matrix... arguments) {
        KernelStatistics counts = run(result, List.of(arguments));
        String call = Stream.of(arguments).map(Matrix::literal).collect(joining(", ", "\nprint f(", ")"));
        double[] expected = Run.program(def + call, "--device reference")
                .succeeded()
                .tensors()
                .getFirst();
        assertThat(result.elements()).containsExactly(expected, within(1e-10));
        assertThat(result.gapsAreIntact()).isTrue();
        return counts;
    }

    private KernelStatistics run(Matrix result, List<Matrix> arguments) {
        try (Simulator device = new Simulator();
                Arena arena = Arena.ofConfined()) {
            Simulator.SimulatedModule module = device.load(ptx);
            Binding binding = new Binding(device, result, arguments);
            for (MatchResult header : HEADER.matcher(ptx).results().toList()) {
                Map<String, String> lines = new LinkedHashMap<>();
                LINE.matcher(header.group(2)).results().forEach(line -> lines.put(line.group(1), line.group(2)));
                List<MemorySegment> values = binding.parameters(lines, arena);
                MemorySegment parameters = arena.allocate(ADDRESS, values.size());
                for (int i = 0; i < values.size(); i++) {
                    parameters.setAtIndex(ADDRESS, i, values.get(i));
                }
                int grid = (int) Math.min(maxBlocks, binding.evaluate(lines, "grid"));
                if (grid > 0) {
                    module.kernel(header.group(1))
                            .launch(Dim3.of(grid), Dim3.of((int) binding.evaluate(lines, "block")), parameters);
                }
            }
            device.copyFromDevice(MemorySegment.ofArray(result.buffer), binding.address(result));
            return KernelStatistics.total(device.statistics());
        }
    }

    /** The values that the names in a header stand for. */
    private static final class Binding {
        private final Simulator device;
        private final Matrix result;
        private final List<Matrix> arguments;
        private final Map<Matrix, Long> addresses = new HashMap<>();
        private final Map<String, Long> names = new HashMap<>();
        private Matrix described;

        Binding(Simulator device, Matrix result, List<Matrix> arguments) {
            this.device = device;
            this.result = result;
            this.arguments = arguments;
            this.described = result;
        }

        long evaluate(Map<String, String> lines, String label) {
            return LaunchFormula.evaluate(requireNonNull(lines.get(label)), names);
        }

        List<MemorySegment> parameters(Map<String, String> lines, Arena arena) {
            List<MemorySegment> values = new ArrayList<>();
            for (int i = 0; lines.containsKey("p" + i); i++) {
                String line = requireNonNull(lines.get("p" + i));
                String meaning = line.substring("ptr".length()).strip();
                if (meaning.startsWith("workspace")) {
                    names.computeIfAbsent("parts", _ -> lines.containsKey("parts") ? evaluate(lines, "parts") : 0);
                }
                long value = requireNonNullElseGet(names.get("p" + i), () -> value(meaning));
                names.put("p" + i, value);
                values.add(
                        line.startsWith("i32")
                                ? arena.allocateFrom(JAVA_INT, (int) value)
                                : arena.allocateFrom(JAVA_LONG, value));
            }
            return values;
        }

        private long value(String meaning) {
            Matcher tensor = TENSOR.matcher(meaning);
            if (tensor.matches()) {
                described = tensor.group(3).equals("result")
                        ? result
                        : arguments.get(Integer.parseInt(tensor.group(4)) - 1);
                names.put(tensor.group(1), (long) described.rows);
                names.put(tensor.group(2), (long) described.columns);
                return address(described);
            } else if (meaning.startsWith("workspace")) {
                return device.allocate(
                        Double.BYTES * LaunchFormula.evaluate(meaning.replaceAll("workspace of|elements", ""), names));
            }
            return switch (meaning) {
                case "unused (the allocation)" -> 0;
                case "its offset" -> described.offset;
                case "its stride 0" -> described.rowStride;
                case "its stride 1" -> described.columnStride;
                default -> LaunchFormula.evaluate(meaning.replaceAll("its size \\d:", ""), names);
            };
        }

        long address(Matrix matrix) {
            return addresses.computeIfAbsent(matrix, _ -> {
                MemorySegment content = MemorySegment.ofArray(matrix.buffer);
                long address = device.allocate(content.byteSize());
                device.copyToDevice(address, content);
                return address;
            });
        }
    }
}
