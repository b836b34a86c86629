package org.mg.dsl.program;

import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;

/** Makes one program of a file's tests, so that they are compiled together. A parameter says which of them a run is for. */
public final class TestProgram {
    /** Its value is a position in the list of tests. */
    public static final Parameter CHOICE = new Parameter("test", Parameter.Kind.COUNT, "0", "");

    private TestProgram() {}

    /** The tests have no errors, nor has anything that they use. */
    public static CheckedProgram of(CheckedProgram program, List<CheckedProgram.Test> tests) {
        Definition top = program.main();

        Variable choice = new Variable(0, Shape.SCALAR);
        List<Step> steps = new ArrayList<>(
                List.of(new Step.Compute(choice, new Operation.Setting(CHOICE), List.of(), top.span())));
        for (int i = 0; i < tests.size(); i++) {
            Span span = tests.get(i).span();
            Variable position = new Variable(2 * i + 1, Shape.SCALAR);
            Variable isChosen = new Variable(2 * i + 2, Shape.SCALAR);
            Step call = new Step.Call(tests.get(i).body(), List.of(), List.of(), List.of(), List.of(), span);
            steps.add(new Step.Compute(position, new Operation.Fill(i), List.of(), span));
            steps.add(new Step.Compute(
                    isChosen, new Operation.Elementwise(ScalarFunction.EQ), List.of(choice, position), span));
            steps.add(new Step.If(
                    isChosen,
                    new Step.Block(List.of(call), List.of()),
                    new Step.Block(List.of(), List.of()),
                    List.of(),
                    List.of(),
                    span));
        }
        Definition main = new Definition(top.name(), List.of(), List.of(), steps, List.of(), List.of(), top.span());
        return new CheckedProgram(
                program.file(),
                program.precision(),
                main,
                List.of(),
                List.of(CHOICE),
                List.of(),
                List.of(),
                List.of(),
                program.inputs());
    }
}
