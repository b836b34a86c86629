package org.mg.codegen;

import java.util.Locale;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.verify.Verifier;
import org.mg.codegen.passes.DeadCode;
import org.mg.codegen.passes.ProducerFusion;
import org.mg.codegen.passes.RowFusion;
import org.mg.codegen.passes.Simplifier;
import org.mg.codegen.passes.Structuring;

/** The passes that a user can ask for, in any order. Those that need the structured IR make it first. */
public enum NamedPass {
    SIMPLIFY,
    DCE,
    STRUCTURE,
    FUSE,
    FUSE_ROWS;

    public Program run(Program input, Options options) {
        Program output = switch (this) {
            case SIMPLIFY -> Simplifier.run(input, options.folds());
            case DCE -> input.map(DeadCode::remove);
            case STRUCTURE -> Structuring.run(input, options.strictFp());
            case FUSE -> ProducerFusion.run(STRUCTURE.run(input, options), !options.fuses());
            case FUSE_ROWS -> RowFusion.run(STRUCTURE.run(input, options), options.cpu());
        };
        if (options.verifies()) {
            Verifier.verify(output, Verifier.Level.MG, toString());
        }
        return output;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
