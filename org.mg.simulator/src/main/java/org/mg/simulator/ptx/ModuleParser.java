package org.mg.simulator.ptx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.gpu.Dim3;
import org.mg.simulator.ptx.PtxModule.Function;
import org.mg.simulator.ptx.Statement.Variable;

/** Reads the top level of a module. */
final class ModuleParser {
    private final PtxLexer tokens;
    private final OperandParser operands;
    private final StatementParser statements;
    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, Function> functions = new LinkedHashMap<>();
    private final Map<Integer, String> files = new HashMap<>();

    ModuleParser(PtxLexer tokens) {
        this.tokens = tokens;
        this.operands = new OperandParser(tokens);
        this.statements = new StatementParser(tokens, operands);
    }

    PtxModule module() {
        header();
        while (!tokens.peek().isEmpty()) {
            switch (tokens.peek()) {
                case ".visible", ".weak" -> tokens.next();
                case ".extern" ->
                    throw PtxModule.refusal(
                            tokens.line(), "nothing can be .extern: there is no linker and no dynamic shared memory");
                case ".entry", ".func" -> function();
                case ".global", ".const", ".shared" -> variables.addAll(statements.declaration());
                case ".file" -> file();
                case ".section" -> tokens.skipPast("}");
                case ".pragma" -> tokens.skipPast(";");
                default -> throw tokens.unexpected("a directive that it knows");
            }
        }
        return new PtxModule(variables, functions, files);
    }

    private void header() {
        tokens.expect(".version");
        operands.literal();
        tokens.expect(".target");
        tokens.name();
        if (tokens.accept(",")) {
            tokens.expect("debug");
        }
        tokens.expect(".address_size");
        tokens.expect("64");
    }

    private void file() {
        tokens.expect(".file");
        int number = operands.natural();
        String name = tokens.string();
        if (tokens.atString()) {
            String inFolder = tokens.string();
            name = name.isEmpty() || inFolder.startsWith("/") ? inFolder : name + "/" + inFolder;
        }
        if (tokens.peek().equals(",")) {
            tokens.skipLine();
        }
        files.put(number, name);
    }

    private void function() {
        int line = tokens.line();
        boolean isKernel = tokens.next().equals(".entry");
        List<Variable> results = parameters();
        String name = tokens.name();
        List<Variable> parameters = parameters();
        Optional<Dim3> largest = Optional.empty();
        Optional<Dim3> required = Optional.empty();
        while (tokens.peek().startsWith(".")) {
            if (tokens.accept(".maxntid")) {
                largest = Optional.of(extents());
            } else if (tokens.accept(".reqntid")) {
                required = Optional.of(extents());
            } else if (tokens.accept(".minnctapersm") || tokens.accept(".maxnreg")) {
                operands.natural();
            } else {
                tokens.expect(".noreturn");
            }
        }
        if (tokens.accept(";")) {
            return;
        }
        Function function =
                new Function(line, name, isKernel, results, parameters, largest, required, statements.body(0));
        if (functions.put(name, function) != null) {
            throw PtxModule.refusal(line, name + " is defined twice");
        }
    }

    private List<Variable> parameters() {
        return tokens.accept("(") ? tokens.listUntil(")", statements::parameter) : List.of();
    }

    private Dim3 extents() {
        return new Dim3(operands.natural(), furtherExtent(), furtherExtent());
    }

    private int furtherExtent() {
        return tokens.accept(",") ? operands.natural() : 1;
    }
}
