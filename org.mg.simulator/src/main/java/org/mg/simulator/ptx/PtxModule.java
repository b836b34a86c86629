package org.mg.simulator.ptx;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.simulator.ptx.Statement.Variable;

/** A module as it is written, with the functions that have a body and the names of its source files by number. */
public record PtxModule(List<Variable> variables, Map<String, Function> functions, Map<Integer, String> files) {
    public record Function(
            int line,
            String name,
            boolean isKernel,
            List<Variable> results,
            List<Variable> parameters,
            Optional<Dim3> largestBlock,
            Optional<Dim3> requiredBlock,
            List<Statement> body) {}

    public static PtxModule parse(String text) {
        return new ModuleParser(new PtxLexer(text)).module();
    }

    public static DeviceException refusal(int line, String problem) {
        return DeviceException.refused("the simulator refuses PTX line " + line + ": " + problem);
    }
}
