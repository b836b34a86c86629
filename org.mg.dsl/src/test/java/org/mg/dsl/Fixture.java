package org.mg.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;

/** Checks a program given as text. In a fixture, « and » mark the spans at which diagnostics are expected. */
public final class Fixture {
    private Fixture() {}

    public static CheckedProgram check(String source) {
        return FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source));
    }

    /** Asserts that the errors are these, in this order, each at its marked span. */
    public static void assertErrors(String marked, String... messages) {
        assertDiagnostics(marked, CheckedProgram::errors, messages);
    }

    public static void assertDiagnostics(String marked, String... messages) {
        assertDiagnostics(marked, CheckedProgram::diagnostics, messages);
    }

    private static void assertDiagnostics(
            String marked, Function<CheckedProgram, List<Diagnostic>> which, String... messages) {
        String source = marked.replaceAll("[«»]", "");
        List<Diagnostic> found = which.apply(check(source));
        StringBuilder actual = new StringBuilder(source);
        found.reversed()
                .forEach(diagnostic -> actual.insert(diagnostic.span().end(), '»')
                        .insert(diagnostic.span().start(), '«'));
        assertThat(found).extracting(Diagnostic::message).containsExactly(messages);
        assertThat(actual.toString()).isEqualTo(marked);
    }

    /** What the last name in a program without errors stands for. */
    public static String lastBinding(String source) {
        CheckedProgram program = check(source);
        assertThat(program.errors()).isEmpty();
        return program.declarations().getLast().value().describe();
    }
}
