package org.mg.codegen.backend.loops;

/** What an instruction computes. Operands and results have the same number of lanes, unless said otherwise. */
public enum Opcode {
    // On floats and on signed integers. Those of 64 bits wrap; those of 32 are indices, and must not overflow.
    ADD,
    SUB,
    MUL,
    DIV,
    LT,
    LE,
    EQ,
    /** True with a NaN, unlike the other comparisons. */
    NE,
    /** On floats a NaN wins, and +0 is greater than -0. */
    MAX,
    MIN,

    // On integers; the first three on booleans too.
    AND,
    OR,
    XOR,
    REM,
    UNSIGNED_DIV,
    UNSIGNED_REM,
    SHIFT_LEFT,
    /** Fills with zeros. */
    SHIFT_RIGHT,

    // On floats.
    NEG,
    ABS,
    SQRT,
    FLOOR,
    COPY_SIGN,
    /** {@code a * b + c}, rounded once or twice, whichever is faster on the target. */
    MUL_ADD,
    /** {@code a * b + c}, rounded once. Only for targets that have the instruction. */
    FUSED_MUL_ADD,

    SELECT,
    /** Between float and integer by value, toward zero; also between integers, or floats, of different widths. */
    CONVERT,
    /** The same bits as another type. */
    REINTERPRET,

    /** A scalar in every lane. */
    SPLAT,
    /** Of a vector and a lane. */
    EXTRACT,
    /** Of a vector, a scalar and a lane. */
    INSERT,
    /** Of two vectors and, for each lane of the result, a constant index into both. */
    SHUFFLE,
    /** Whether any lane of a boolean vector is true. */
    ANY,

    /** Of a pointer and a count of 8-byte words, which is what arguments and results are passed in. */
    OFFSET,
    /** Of a pointer, a count of a tensor's elements, and a constant of their type. */
    ELEMENT,
    LOAD,
    /** Of a vector whose address is a multiple of its size, as a GPU needs to read it in one piece. */
    ALIGNED_LOAD,
    /** Of an address, a mask, and what the lanes get for which that is false. */
    MASKED_LOAD,
    /** Of a vector, an address and a mask. Gives nothing. */
    MASKED_STORE,
    /** Asks a CPU's second-level cache for the line at any address, valid or not. Gives nothing. */
    PREFETCH,
    /** Room on the stack, for the whole routine. Of a constant count, and a constant of the type to make room for. */
    STACK,
    /** Room on the stack for one value of its operand's type. */
    VARIABLE,

    // In a GPU kernel.
    /**
     * The thread's number in its block. Its constant operands are CUDA's launch bounds: the size that a block must
     * have, and how many blocks need to fit on a processor, or 0 to leave that to the assembler.
     */
    THREAD,
    /** Room that the threads of a block share, aligned to 16 bytes. Its operands are those of {@link #STACK}. */
    SHARED,
    /**
     * Starts to copy an element to shared memory from global memory. Of both addresses, the bytes to read or 0 to write a zero,
     * and the constant size. Gives nothing.
     */
    ASYNC_COPY,
    /**
     * A tensor core's {@code a * b + c}, by a whole warp. Of this thread's one or two elements of a, its one of b, and its two
     * or four of c. Gives those of the result as a vector.
     */
    MATRIX_MUL_ADD
}
