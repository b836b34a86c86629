package org.mg.dsl.source;

import java.util.Locale;

/** The kinds of diagnostic. Their codes are stable, and docs/errors.md explains each. */
public enum Problem {
    SYNTAX,
    UNEXPECTED_CHARACTER,
    TYPE_SYNTAX,
    MISPLACED,
    UNKNOWN_NAME,
    UNKNOWN_FUNCTION,
    UNKNOWN_FIELD,
    UNKNOWN_LEVEL,
    DUPLICATE_NAME,
    WRONG_KIND,
    ARGUMENT_COUNT,
    RESULT_COUNT,
    BAD_DIMENSION,
    BAD_AXIS,
    RAGGED_LITERAL,
    DIVISION_BY_ZERO,
    ELEMENTWISE_SHAPES,
    MATMUL_SHAPES,
    ARGUMENT_SHAPE,
    DECLARED_SHAPE,
    BUILTIN_SHAPES,
    LONE_CONCAT,
    BAD_EINSUM,
    OUT_OF_RANGE,
    RECORD_FIELDS,
    CONDITION,
    BRANCH_SHAPES,
    LOOP_CARRY,
    RECURSION,
    BAD_FORMAT,
    FALSE_ASSERTION,
    GRADIENT,
    IMPORT,
    DATA_FILE,
    LIMIT,
    INVALID_OPERATION,
    OUTER_STRETCH,
    CALL_WILL_FAIL,
    ZERO_GRADIENT,
    UNUSED_NAME,
    SUSPECT_OPERATION;

    public boolean isError() {
        return switch (this) {
            case OUTER_STRETCH, CALL_WILL_FAIL, ZERO_GRADIENT, UNUSED_NAME, SUSPECT_OPERATION -> false;
            default -> true;
        };
    }

    /** Whether it is a warning that the program may compute something else than was meant. */
    public boolean castsDoubtOnResults() {
        return !isError() && this != UNUSED_NAME;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
