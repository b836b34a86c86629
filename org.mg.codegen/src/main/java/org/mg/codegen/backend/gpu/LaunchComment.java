package org.mg.codegen.backend.gpu;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.KernelAbi;
import org.mg.codegen.backend.kernel.KernelTable;
import org.mg.codegen.backend.kernel.Launch;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;

/** The comment above a GPU kernel: all that someone needs to launch it. docs/gpu-kernels.md explains its lines. */
final class LaunchComment {
    private final KernelTable.Use use;
    private final List<Launch.Argument> arguments;
    private final Indices indices;
    private final SizeFormula workspace;
    private final List<String> parameters = new ArrayList<>();
    private final Map<Symbol, String> unknowns = new HashMap<>();

    LaunchComment(KernelTable.Use use, KernelAbi abi, Indices indices, SizeFormula workspace) {
        this.use = use;
        this.arguments = use.launch().arguments();
        this.indices = indices;
        this.workspace = workspace;
        while (parameters.size() < arguments.size()) {
            switch (arguments.get(parameters.size())) {
                case Launch.Pointer pointer when abi == KernelAbi.DESCRIPTOR -> descriptor(pointer.tensor());
                case Launch.Pointer(Tensor tensor, Dim offset) ->
                    parameter(tensor(tensor) + (offset.is(0) ? "" : ", from element " + size(offset)));
                case Launch.Whole(Dim size) -> parameter(size(size));
                case Launch.Real(double value) -> parameter(Double.toString(value));
            }
        }
    }

    String of(String name, GridKernel pass) {
        List<String> lines = new ArrayList<>(List.of(name + ": " + pass.purpose()));
        // Without its folder, which would carry one machine's paths into generated files.
        String place = use.span().toString();
        lines.add(line(
                "source",
                place.substring(place.lastIndexOf('/') + 1) + ": " + use.span().excerpt(60)));
        lines.addAll(parameters);
        if (!workspace.is(0)) {
            lines.add(line("p" + arguments.size(), "ptr  workspace of " + workspace.text() + " elements"));
        }
        lines.add(line("block", Integer.toString(pass.threads())));
        lines.add(line("grid", pass.blocks().text()));
        Stream.concat(workspace.names(), pass.blocks().names())
                .distinct()
                .forEach(named -> lines.add(line(named.name(), named.value().text())));
        lines.add(line(
                "indices",
                indices.type() + (indices.atRisk().isEmpty() ? "" : ", none above " + Indices.NARROW_LIMIT)));
        return lines.stream().map(LaunchComment::ascii).collect(joining("\n"));
    }

    private void descriptor(Tensor tensor) {
        parameter("unused (the allocation)");
        parameter(tensor(tensor));
        parameter("  its offset");
        tensor.shape().axes().forEach(axis -> parameter("  its size " + axis + ": " + size(tensor.dim(axis))));
        tensor.shape().axes().forEach(axis -> parameter("  its stride " + axis));
    }

    private void parameter(String meaning) {
        Type type = indices.ofParameter(use.launch().form(), parameters.size());
        parameters.add(line("p" + parameters.size(), type + "  " + meaning));
    }

    private static String line(String label, String text) {
        return "  %-8s %s".formatted(label, text);
    }

    private String tensor(Tensor tensor) {
        String shape = tensor.shape().dims().stream().map(this::size).collect(joining(" x ", "tensor[", "]"));
        Func function = use.owner();
        int parameter = function.parameters().indexOf(tensor);
        int result = function.body().yields().indexOf(tensor);
        String role = parameter >= 0 ? "argument " + (parameter + 1) : result >= 0 ? "result " + (result + 1) : "";
        return access(tensor) + " " + shape + (role.isEmpty() ? "" : ", " + role + " of " + function.name());
    }

    private String access(Tensor tensor) {
        for (Nest stage : use.launch().form().stages()) {
            if (stage.output().base() instanceof Address.Given given
                    && arguments.get(given.argument()) instanceof Launch.Pointer pointer
                    && pointer.tensor().equals(tensor)) {
                return use.updates(tensor) ? "updates" : "writes";
            }
        }
        return "reads";
    }

    /** Each {@code ?} gets a number, so that the reader can tell which are equal. */
    private String size(Dim size) {
        return use.equalities()
                .simplify(size)
                .format(symbol -> symbol.isUnknown()
                        ? unknowns.computeIfAbsent(symbol, _ -> "?" + (unknowns.size() + 1))
                        : symbol.name());
    }

    /** NVIDIA's assembler refuses any other character, even in a comment. */
    private static String ascii(String text) {
        return text.codePoints()
                .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : "\\u%04x".formatted(c))
                .collect(joining());
    }
}
