package org.mg.codegen.backend.llvm;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.backend.loops.Instruction;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** How LLVM spells types, values and operations. */
final class Spelling {
    static final String THREAD_REGISTER = "llvm.nvvm.read.ptx.sreg.tid.x";

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Spelling() {}

    static String type(Type type) {
        String element = switch (type.element()) {
            case F64 -> "double";
            case F32 -> "float";
            case I64 -> "i64";
            case I32 -> "i32";
            case BOOL -> "i1";
            case POINTER -> "ptr";
            case VOID -> "void";
        };
        return type.lanes() == 1 ? element : "<" + type.lanes() + " x " + element + ">";
    }

    static String value(Val value) {
        return switch (value) {
            case Val.Register register -> "%" + register.name();
            case Val.Global global -> "@" + global.name();
            case Val.Real(double real, Type type) -> splat(type, real(real));
            case Val.Whole(long whole, Type type) ->
                splat(type, type.equals(Type.POINTER) ? "null" : Long.toString(whole));
        };
    }

    static String typed(Val value) {
        return type(value.type()) + " " + value(value);
    }

    static String typed(List<? extends Val> values) {
        return String.join(", ", Each.map(values, Spelling::typed));
    }

    private static String splat(Type type, String scalar) {
        return type.lanes() == 1 ? scalar : "splat (" + type(type.times(1)) + " " + scalar + ")";
    }

    private static String real(double value) {
        return Double.isFinite(value) ? Double.toString(value) : "0x%016X".formatted(Double.doubleToLongBits(value));
    }

    /** A {@code c"..."} array. Whatever could end it, or is not ASCII, is escaped. */
    static String bytes(byte[] bytes) {
        StringBuilder text = new StringBuilder(3 * bytes.length + 32)
                .append('[')
                .append(bytes.length)
                .append(" x i8] c\"");
        for (byte b : bytes) {
            if (b >= ' ' && b < 127 && b != '"' && b != '\\') {
                text.append((char) b);
            } else {
                text.append('\\').append(HEX.toHighHexDigit(b)).append(HEX.toLowHexDigit(b));
            }
        }
        return text.append('"').toString();
    }

    /** The intrinsic that computes {@code opcode} on operands of this type, if it takes one. */
    static Optional<String> intrinsic(Opcode opcode, Type operand) {
        String name = switch (opcode) {
            case MAX -> operand.isFloat() ? "maximum" : "smax";
            case MIN -> operand.isFloat() ? "minimum" : "smin";
            case ABS -> "fabs";
            case SQRT -> "sqrt";
            case FLOOR -> "floor";
            case COPY_SIGN -> "copysign";
            case MUL_ADD -> "fmuladd";
            case FUSED_MUL_ADD -> "fma";
            case ANY -> "vector.reduce.or";
            default -> null;
        };
        if (name == null) {
            return Optional.empty();
        }
        String element = operand.isFloat() ? operand.times(1).toString() : type(operand.times(1));
        return Optional.of("llvm." + name + "." + (operand.lanes() == 1 ? "" : "v" + operand.lanes()) + element);
    }

    /** The right side of an instruction that is neither an intrinsic, nor a splat, nor on the stack. */
    static String operation(Instruction.Compute compute) {
        List<Val> operands = compute.operands();
        Type result = compute.result().type();
        Type source = operands.getFirst().type();
        String all = typed(operands);
        return switch (compute.opcode()) {
            case NEG -> "fneg " + all;
            case SELECT -> "select " + all;
            case EXTRACT -> "extractelement " + all;
            case INSERT -> "insertelement " + all;
            case SHUFFLE -> shuffle(operands);
            case OFFSET -> "getelementptr double, " + all;
            case ELEMENT ->
                "getelementptr " + type(operands.getLast().type()) + ", " + typed(operands.get(0)) + ", "
                        + typed(operands.get(1));
            case LOAD -> "load " + type(result) + ", " + all + alignment(result);
            case ALIGNED_LOAD -> "load " + type(result) + ", " + all + ", align " + result.bytes() * result.lanes();
            case CONVERT -> conversion(source, result) + " " + all + " to " + type(result);
            case REINTERPRET -> (source.equals(Type.POINTER) ? "ptrtoint " : "bitcast ") + all + " to " + type(result);
            case THREAD -> "call range(i32 0, " + value(operands.getFirst()) + ") i32 @" + THREAD_REGISTER + "()";
            default ->
                binary(compute.opcode(), source.isFloat()) + overflow(compute.opcode(), source) + " "
                        + typed(operands.get(0)) + ", " + value(operands.get(1));
        };
    }

    /** A vector may start at any of its elements. */
    static String alignment(Type type) {
        return ", align " + type.bytes();
    }

    private static String conversion(Type source, Type result) {
        if (source.isFloat() && result.isFloat()) {
            return source.bytes() < result.bytes() ? "fpext" : "fptrunc";
        }
        if (source.isFloat() || result.isFloat()) {
            return source.isFloat() ? "fptosi" : "sitofp";
        }
        return source.bytes() > result.bytes() ? "trunc" : "sext";
    }

    /** This lets LLVM move an index's constant part into the address. */
    private static String overflow(Opcode opcode, Type type) {
        return type.equals(Type.I32) && (opcode == Opcode.ADD || opcode == Opcode.MUL) ? " nsw" : "";
    }

    private static String shuffle(List<Val> operands) {
        List<Val> picks = operands.subList(2, operands.size());
        String mask = picks.stream().map(pick -> "i32 " + value(pick)).collect(joining(", ", "<", ">"));
        return "shufflevector " + typed(operands.subList(0, 2)) + ", " + type(Type.I32.times(picks.size())) + " "
                + mask;
    }

    private static String binary(Opcode opcode, boolean onFloats) {
        return switch (opcode) {
            case ADD -> onFloats ? "fadd" : "add";
            case SUB -> onFloats ? "fsub" : "sub";
            case MUL -> onFloats ? "fmul" : "mul";
            case DIV -> onFloats ? "fdiv" : "sdiv";
            case LT -> onFloats ? "fcmp olt" : "icmp slt";
            case LE -> onFloats ? "fcmp ole" : "icmp sle";
            case EQ -> onFloats ? "fcmp oeq" : "icmp eq";
            case NE -> onFloats ? "fcmp une" : "icmp ne";
            case AND -> "and";
            case OR -> "or";
            case XOR -> "xor";
            case REM -> "srem";
            case UNSIGNED_DIV -> "udiv";
            case UNSIGNED_REM -> "urem";
            case SHIFT_LEFT -> "shl";
            case SHIFT_RIGHT -> "lshr";

            default -> throw new IllegalArgumentException(opcode + " is not a binary instruction");
        };
    }
}
