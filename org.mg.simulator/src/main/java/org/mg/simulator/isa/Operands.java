package org.mg.simulator.isa;

import java.util.List;
import java.util.Optional;
import org.mg.gpu.DeviceException;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.memory.KernelMemory;
import org.mg.simulator.ptx.PtxModule;
import org.mg.simulator.ptx.PtxOperand;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;
import org.mg.simulator.ptx.Statement.Instruction;
import org.mg.simulator.ptx.Statement.Variable;

/** Resolves the operands of one instruction, by their index, and refuses those of the wrong kind. */
record Operands(Instruction instruction, PtxScope scope, Storage storage) {
    DeviceException refusal(String problem) {
        return PtxModule.refusal(instruction.line(), "in " + instruction.mnemonic() + ", " + problem);
    }

    void requireCount(int count) {
        if (instruction.operands().size() != count) {
            throw refusal("the number of operands is " + instruction.operands().size() + " instead of " + count);
        }
    }

    void requireConstant(int index) {
        if (!(at(index) instanceof PtxOperand.Literal)) {
            throw refusal("operand " + (index + 1) + " must be a constant");
        }
    }

    PtxOperand at(int index) {
        return instruction.operands().get(index);
    }

    /** The number of elements: 1 unless the operand is a vector. */
    int width(int index) {
        return at(index) instanceof PtxOperand.Group group ? group.items().size() : 1;
    }

    Register register(int index) {
        return registers(index, 1).getFirst();
    }

    List<Register> registers(int index, int count) {
        return elements(index, count).stream().map(this::destination).toList();
    }

    Source source(int index, PtxType type) {
        return sources(index, 1, type).getFirst();
    }

    List<Source> sources(int index, int count, PtxType type) {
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

    PtxOperand.Address address(int index) {
        if (at(index) instanceof PtxOperand.Address address) {
            return address;
        }
        throw refusal("operand " + (index + 1) + " must be an address in brackets");
    }

    MemoryAccess.Pointer pointer(int index, Space space) {
        PtxOperand.Address address = address(index);
        Source base = value(address.base(), PtxType.B64);
        long mask = base instanceof Register register ? register.type().unsigned(-1) : -1;
        Space implied = variable(address.base())
                .map(Variable::space)
                .filter(declared -> space == Space.GENERIC && declared != Space.REG)
                .orElse(space);
        return new MemoryAccess.Pointer(implied, base, address.offset(), mask, KernelMemory.window(implied));
    }

    Optional<Variable> parameter(PtxOperand operand) {
        return variable(operand).filter(variable -> variable.space() == Space.PARAM);
    }

    String name(PtxOperand operand) {
        if (operand instanceof PtxOperand.Name name) {
            return name.text();
        }
        throw refusal("a name is missing");
    }

    Source value(PtxOperand operand, PtxType type) {
        return switch (operand) {
            case PtxOperand.Literal literal -> constant(literal.as(type));
            case PtxOperand.Negated negated
            when type.equals(PtxType.PRED) -> new Source.Negation(value(negated.predicate(), type));
            case PtxOperand.Name name ->
                variable(name)
                        .map(variable -> valueOf(variable, name.text()))
                        .or(() -> SpecialRegisters.named(name.text()))
                        .orElseThrow(() -> refusal(name.text() + " is unknown"));
            case PtxOperand.Negated _, PtxOperand.Address _, PtxOperand.Group _ ->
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

    private Register destination(PtxOperand operand) {
        if (operand.equals(new PtxOperand.Name("_"))) {
            return hidden("sink");
        }
        if (value(operand, PtxType.B64) instanceof Register register) {
            return register;
        }
        throw refusal("a destination must be a register");
    }

    private Optional<Variable> variable(PtxOperand operand) {
        return operand instanceof PtxOperand.Name name ? scope.variable(name.text()) : Optional.empty();
    }

    private List<PtxOperand> elements(int index, int count) {
        if (width(index) != count || count == 0) {
            throw refusal("operand " + (index + 1) + " has the wrong number of elements");
        }
        return at(index) instanceof PtxOperand.Group group ? group.items() : List.of(at(index));
    }
}
