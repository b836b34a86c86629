package org.mg.codegen.grad;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.mg.codegen.ir.Program;
import org.mg.codegen.translate.Translator;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.source.SourceFile;

class GradientsBudgetTest {
    @Test
    void smallFunctionsAndTheirDerivativesCountTogether() {
        String source = "def f0(a) = a\n"
                + IntStream.rangeClosed(1, 30)
                        .mapToObj(k -> "def f%d(a) = f%d(a)%s\n".formatted(k, k - 1, " * a".repeat(30)))
                        .collect(joining())
                + "let w = [1]\nprint grad(f30(w), w)";
        Definition main =
                FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source)).main();
        Program program = new Program(List.of(), Optional.of(new Translator(false, false).function(main)));
        assertThat(Gradients.expand(program).functions()).allMatch(function -> function.size() < 200);

        // A mebibyte has room for about 3,300 ops: more than the derivatives have, and less than all.
        assertThatThrownBy(() -> Gradients.expand(program, new OperationBudget(1 << 20)))
                .isInstanceOfSatisfying(
                        LimitException.class,
                        limit -> assertThat(limit.diagnostic().span().text()).isEqualTo("grad(f30(w), w)"));
    }
}
