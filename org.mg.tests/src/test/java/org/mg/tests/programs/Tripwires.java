package org.mg.tests.programs;

import java.util.List;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Template;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.util.Each;

/** Checks that are added to a program for the interpreter alone. */
final class Tripwires {
    static final String ENDLESS = "a while does not end";
    static final String NAN = "a step gives NaN";

    /** The generator's loops end sooner, but shrinking may cut away what ends one. */
    private static final Dim MAX_ITERATIONS = Dim.of(20);

    private Tripwires() {}

    static CheckedProgram againstEndlessLoops(CheckedProgram program) {
        return StepRewriter.rewrite(program, (step, out) -> {
            if (step instanceof Step.Loop(var counter, var count, var counting, var carries, var body, var span)
                    && count.isEmpty()) {
                Step check = new Step.Require(
                        Condition.atMost(Dim.of(counter), MAX_ITERATIONS), Failure.of(ENDLESS, "here"), span);
                out.add(new Step.Loop(counter, count, counting, carries, Each.concat(List.of(check), body), span));
            } else {
                out.add(step);
            }
        });
    }

    /** It sees the results of a gradient, but not the steps to them. */
    static CheckedProgram againstNan(CheckedProgram program) {
        Complaint complaint = new Complaint(Template.of(NAN), Template.of("here"));
        return StepRewriter.rewrite(program, (step, out) -> {
            out.add(step);
            List<Variable> results = switch (step) {
                case Step.Compute compute -> List.of(compute.result());
                case Step.Grad grad -> Each.map(grad.derivatives(), Step.Derivative::result);
                default -> List.of();
            };
            for (Variable result : results) {
                out.add(new Step.Assert(
                        out.apply(ScalarFunction.EQ, result, result), complaint, List.of(), out.span()));
            }
        });
    }
}
