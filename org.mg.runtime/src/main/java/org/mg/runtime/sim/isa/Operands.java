package org.mg.runtime.sim.isa;

import java.util.List;
import java.util.Optional;
import org.mg.runtime.gpu.DeviceException;
import org.mg.runtime.sim.machine.Source;
import org.mg.runtime.sim.machine.Source.Register;
import org.mg.runtime.sim.memory.KernelMemory;
import org.mg.runtime.sim.ptx.Operand;
import org.mg.runtime.sim.ptx.PtxModule;
import org.mg.runtime.sim.ptx.Space;
import org.mg.runtime.sim.ptx.Statement.Instruction;
import org.mg.runtime.sim.ptx.Statement.Variable;
import org.mg.runtime.sim.ptx.Type;

/** Resolves the operands of one instruction, by their index, and refuses those of the wrong kind. */
record Operands(Instruction instruction, Scope scope, Storage storage) {
    DeviceException refusal(String problem) {
        return PtxModule.refusal(instruction.line(), "in " + instruction.mnemonic() + ", " + problem);
    }

    void requireCount(int count) {
        if (instruction.operands().size() != count) {
            throw refusal("the number of operands is " + instruction.operands().size() + " instead of " + count);
        }
    }

    void requireConstant(int index) {
        if (!(at(index) instanceof Operand.Literal)) {
            throw refusal("operand " + (index + 1) + " must be a constant");
        }
    }

    Operand at(int index) {
        return instruction.operands().get(index);
    }

    /** The number of elements: 1 unless the operand is a vector. */
    int width(int index) {
        return at(index) instanceof Operand.Group group ? group.items().size() : 1;
    }

    Register register(int index) {
        return registers(index, 1).getFirst();
    }

    List<Register> registers(int index, int count) {
        return elements(index, count).stream().map(this::destination).toList();
    }

    Source source(int index, Type type) {
        return sources(index, 1, type).getFirst();
    }

    List<Source> sources(int index, int count, Type type) {
        return elements(index, count).stream().map(item -> value(item, type)).toList();
    }

    Source constant(long value) {
        return storage.constant(value);
    }

    /** A register for use within this instruction. */
    Register temporary() {
        return hidden("temporary");
    }

    Register hidden(String purpose) {
        return storage.hidden(purpose);
    }

    Operand.Address address(int index) {
        if (at(index) instanceof Operand.Address address) {
            return address;
        }
        throw refusal("operand " + (index + 1) + " must be an address in brackets");
    }

    Access.Pointer pointer(int index, Space space) {
        Operand.Address address = address(index);
        Source base = value(address.base(), Type.B64);
        long mask = base instanceof Register register ? register.type().unsigned(-1) : -1;
        Space implied = variable(address.base())
                .map(Variable::space)
                .filter(declared -> space == Space.GENERIC && declared != Space.REG)
                .orElse(space);
        return new Access.Pointer(implied, base, address.offset(), mask, KernelMemory.window(implied));
    }

    Optional<Variable> parameter(Operand operand) {
        return variable(operand).filter(variable -> variable.space() == Space.PARAM);
    }

    String name(Operand operand) {
        if (operand instanceof Operand.Name name) {
            return name.text();
        }
        throw refusal("a name is missing");
    }

    Source value(Operand operand, Type type) {
        return switch (operand) {
            case Operand.Literal literal -> constant(literal.as(type));
            case Operand.Negated negated
            when type.equals(Type.PRED) -> new Source.Negation(value(negated.predicate(), type));
            case Operand.Name name ->
                variable(name)
                        .map(variable -> valueOf(variable, name.text()))
                        .or(() -> SpecialRegisters.named(name.text()))
                        .orElseThrow(() -> refusal(name.text() + " is unknown"));
            case Operand.Negated _, Operand.Address _, Operand.Group _ ->
                throw refusal("an operand must be a register or a constant");
        };
    }

    /** A variable in memory stands for its address in its own space. */
    private Source valueOf(Variable variable, String name) {
        if (variable.space() == Space.REG) {
            return storage.register(variable, name);
        }
        if (variable.space() == Space.PARAM && !storage.isKernelParameter(variable)) {
            throw refusal("the address of a function's parameter is not simulated");
        }
        return constant(storage.region(variable).start() - KernelMemory.window(variable.space()));
    }

    private Register destination(Operand operand) {
        if (operand.equals(new Operand.Name("_"))) {
            return hidden("sink");
        }
        if (value(operand, Type.B64) instanceof Register register) {
            return register;
        }
        throw refusal("a destination must be a register");
    }

    private Optional<Variable> variable(Operand operand) {
        return operand instanceof Operand.Name name ? scope.variable(name.text()) : Optional.empty();
    }

    private List<Operand> elements(int index, int count) {
        if (width(index) != count || count == 0) {
            throw refusal("operand " + (index + 1) + " has the wrong number of elements");
        }
        return at(index) instanceof Operand.Group group ? group.items() : List.of(at(index));
    }
}
