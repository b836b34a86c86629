package org.mg.simulator.ptx;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.mg.simulator.ptx.PtxOperand.Literal;
import org.mg.simulator.ptx.Statement.Variable;

/** Reads declarations and the bodies of functions. */
record StatementParser(PtxLexer tokens, OperandParser operands) {
    private static final Set<String> SPACES = Set.of(".reg", ".param", ".local", ".shared", ".const", ".global");
    private static final int DEEPEST_NESTING = 100;

    /** The statements between braces. */
    List<Statement> body(int depth) {
        if (depth > DEEPEST_NESTING) {
            throw PtxModule.refusal(tokens.line(), "braces are nested more than " + DEEPEST_NESTING + " deep");
        }
        tokens.expect("{");
        List<Statement> statements = new ArrayList<>();
        while (!tokens.accept("}")) {
            if (tokens.peek().equals("{")) {
                statements.add(new Statement.Nested(body(depth + 1)));
            } else if (atDeclaration()) {
                statements.addAll(declaration());
            } else if (tokens.peek().equals(".loc")) {
                statements.add(location());
            } else if (tokens.accept(".pragma")) {
                tokens.skipPast(";");
            } else {
                statements.add(labelOrInstruction());
            }
        }
        return statements;
    }

    boolean atDeclaration() {
        return SPACES.contains(tokens.peek());
    }

    List<Variable> declaration() {
        Head head = head();
        return tokens.listUntil(";", () -> variable(head));
    }

    Variable parameter() {
        return variable(head());
    }

    /** What the variables of one declaration have in common. */
    private record Head(Space space, int alignment, PtxType type) {}

    private Head head() {
        if (!atDeclaration()) {
            throw tokens.unexpected("a state space");
        }
        Space space = Space.named(tokens.next().substring(1));
        int alignment = tokens.accept(".align") ? operands.natural() : 1;
        if (Integer.bitCount(alignment) != 1) {
            throw PtxModule.refusal(tokens.line(), "an alignment of " + alignment + " is no power of two");
        }
        PtxType type = PtxType.named(tokens.peek().replace(".", ""))
                .orElseThrow(() -> tokens.unexpected("a type that it knows"));
        tokens.next();
        if (tokens.accept(".ptr")) {
            // These describe what the parameter points to, which is checked at each access anyway.
            if (atDeclaration()) {
                tokens.next();
            }
            if (tokens.accept(".align")) {
                operands.natural();
            }
        }
        return new Head(space, Math.max(alignment, type.bytes()), type);
    }

    private Variable variable(Head head) {
        int line = tokens.line();
        String name = tokens.name();
        int range = 0;
        if (tokens.accept("<")) {
            range = operands.natural();
            tokens.expect(">");
        }
        long count = 1;
        if (tokens.accept("[")) {
            count = tokens.peek().equals("]") ? 0 : operands.natural();
            tokens.expect("]");
        }
        List<Literal> initial = tokens.accept("=") ? initialiser() : List.of();
        if (count == 0 && initial.isEmpty()) {
            throw PtxModule.refusal(line, name + " has no size, and only static memory is simulated");
        }
        if (count != 0 && initial.size() > count) {
            throw PtxModule.refusal(line, name + " has more initial values than elements");
        }
        long bytes = Math.max(count, initial.size()) * head.type.bytes();
        return new Variable(line, head.space, head.type, name, range, head.alignment, bytes, initial);
    }

    private List<Literal> initialiser() {
        return tokens.accept("{") ? tokens.listUntil("}", operands::literal) : List.of(operands.literal());
    }

    private Statement location() {
        tokens.expect(".loc");
        Statement location = new Statement.Location(operands.natural(), operands.natural(), operands.natural());
        if (tokens.peek().equals(",")) {
            tokens.skipLine();
        }
        return location;
    }

    private Statement labelOrInstruction() {
        int line = tokens.line();
        PtxOperand guard = tokens.accept("@") ? operands.single() : null;
        String word = tokens.name();
        if (guard != null || !tokens.accept(":")) {
            return new Statement.Instruction(line, guard, word, tokens.listUntil(";", operands::operand));
        }
        return tokens.accept(".branchtargets")
                ? new Statement.BranchTargets(word, tokens.listUntil(";", tokens::name))
                : new Statement.Label(word);
    }
}
