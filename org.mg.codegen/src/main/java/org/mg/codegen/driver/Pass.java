package org.mg.codegen.driver;

import static org.mg.codegen.ir.verify.Verifier.Level.MG;
import static org.mg.codegen.ir.verify.Verifier.Level.STRUCTURED;

import java.util.Locale;
import org.mg.codegen.grad.Gradients;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.verify.Verifier;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Target;
import org.mg.codegen.mlir.write.MatrixProducts;
import org.mg.codegen.passes.DeadCode;
import org.mg.codegen.passes.ElementwiseBatching;
import org.mg.codegen.passes.IndexScreening;
import org.mg.codegen.passes.InvariantChecks;
import org.mg.codegen.passes.NanChecks;
import org.mg.codegen.passes.NestedConcats;
import org.mg.codegen.passes.OneHotProducts;
import org.mg.codegen.passes.ProducerFusion;
import org.mg.codegen.passes.ProductSums;
import org.mg.codegen.passes.ReshapeFusion;
import org.mg.codegen.passes.RowFusion;
import org.mg.codegen.passes.ScoreFusion;
import org.mg.codegen.passes.ShortReductions;
import org.mg.codegen.passes.Simplifier;
import org.mg.codegen.passes.Structuring;
import org.mg.codegen.passes.WindowSums;
import org.mg.codegen.passes.parallel.ParallelAlgorithms;
import org.mg.codegen.passes.repeats.RepeatSharing;

/** Every transformation of the IR. {@link Pipeline} lists the order in which they run. */
public enum Pass {
    /** Replaces each {@code grad} and {@code map} by the operations that compute it. */
    GRADIENTS(MG),
    /** With {@code --check-nan}, follows each operation that can make a NaN by a check. */
    CHECK_NAN(MG),
    /** Turns a run of statements that the program repeats into calls of one function. */
    SHARE_REPEATS(MG),
    /** Inlines small calls, folds constants, and merges equal operations. */
    SIMPLIFY(MG),
    /** Removes operations whose results nothing uses. */
    DCE(MG),
    /** Writes matrix products as the {@code mg} dialect's named operations. */
    SPELL_PRODUCTS(MG),
    /** Checks indices that a loop does not change only in its first iteration. */
    CHECK_ONCE(MG),
    /** Checks indices in an operation of their own, since a GPU kernel cannot stop the program. */
    SCREEN_INDICES(MG),
    /** Spells scans, sorts and Fourier transforms out as loops of tensor operations, which a GPU can run. */
    PARALLEL_ALGORITHMS(MG),
    /** Writes the parts of a concatenation that goes into another straight into that. */
    FLATTEN_CONCATS(MG),
    /** Turns a product with a one-hot matrix into a gather or a scatter. */
    ONE_HOT_PRODUCTS(MG),
    /** Turns each tensor operation into a kernel: a loop nest with a scalar body. */
    STRUCTURE(STRUCTURED),
    /** Adds a matrix product to its addend in place. */
    ADD_PRODUCTS(STRUCTURED),
    /** Splits loops, so that no reshape stands between two kernels that could fuse. */
    SPLIT_LOOPS(STRUCTURED),
    /** Moves the body of an elementwise kernel into the kernel that reads its result. */
    FUSE(STRUCTURED),
    /** Writes out reductions over a few terms, and fuses again. */
    UNROLL_REDUCTIONS(STRUCTURED),
    /** Computes attention's scores inside each kernel that needs them, so that they never reach memory. */
    FUSE_SCORES(STRUCTURED),
    /** Joins kernels that work on the same rows, as those of a softmax do. */
    FUSE_ROWS(STRUCTURED),
    /** Joins elementwise kernels that follow each other, to save a GPU's launches. */
    BATCH_LAUNCHES(STRUCTURED);

    /** What the verifier may expect of the result. */
    final Verifier.Level level;

    Pass(Verifier.Level level) {
        this.level = level;
    }

    boolean isWanted(Options options) {
        boolean fuses = options.passes().fuses();
        return switch (this) {
            case CHECK_NAN -> options.passes().checksNan();
            case FLATTEN_CONCATS, SPLIT_LOOPS, UNROLL_REDUCTIONS, FUSE_ROWS, BATCH_LAUNCHES -> fuses;
            // These change the order of a sum.
            case ONE_HOT_PRODUCTS, ADD_PRODUCTS, FUSE_SCORES -> fuses && !options.strictFp();
            case GRADIENTS,
                    SHARE_REPEATS,
                    SIMPLIFY,
                    DCE,
                    SPELL_PRODUCTS,
                    CHECK_ONCE,
                    SCREEN_INDICES,
                    PARALLEL_ALGORITHMS,
                    STRUCTURE,
                    FUSE -> true;
        };
    }

    Program run(Program program, Options options, Target target) {
        return switch (this) {
            case GRADIENTS -> Gradients.expand(program);
            case CHECK_NAN -> NanChecks.run(program);
            case SHARE_REPEATS -> RepeatSharing.run(program);
            case SIMPLIFY -> Simplifier.run(program, options.passes().folds());
            case DCE -> program.map(DeadCode::remove);
            case SPELL_PRODUCTS -> MatrixProducts.run(program);
            case CHECK_ONCE -> InvariantChecks.run(program);
            case SCREEN_INDICES -> IndexScreening.run(program);
            case PARALLEL_ALGORITHMS -> ParallelAlgorithms.run(program, options.strictFp());
            case FLATTEN_CONCATS -> NestedConcats.run(program);
            case ONE_HOT_PRODUCTS -> OneHotProducts.run(program);
            case ADD_PRODUCTS -> ProductSums.run(program);
            case SPLIT_LOOPS -> ReshapeFusion.run(program);
            case UNROLL_REDUCTIONS -> ShortReductions.run(program);
            case STRUCTURE -> Structuring.run(WindowSums.run(program), options.strictFp());
            case FUSE ->
                ProducerFusion.run(
                        program, new ProducerFusion.Policy(!options.passes().fuses(), target instanceof Gpu));
            case FUSE_SCORES -> ScoreFusion.run(program);
            case FUSE_ROWS -> RowFusion.run(program, target);
            case BATCH_LAUNCHES -> ElementwiseBatching.run(program);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
