package org.mg.dsl.check;

import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.check.output.LateCheck;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.check.scope.Vocabulary;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;

/**
 * The result of checking a section. It stays valid wherever what is above looks as it did then. Equal only to itself.
 *
 * @param standIns for each value from above that the statements read, the binding that they saw in its place
 * @param exports the values that it leaves for the code below, from the oldest to the newest
 * @param exportsNumbers whether {@link #isNumber} holds for any of them
 * @param unread those of them that are lets, and that nothing in the section reads
 * @param firstSerial no variable of its steps has a lower one
 * @param hasGradOrSave whether it has a step that must be checked against the whole top level
 * @param carried the first declarations of the names that its loops and branches carry
 * @param isComplete false if it reached a limit of the language, which ends all checking
 */
record CheckedSection(
        List<Binding> standIns,
        SequencedMap<String, Binding> exports,
        boolean exportsNumbers,
        List<Binding> unread,
        Map<String, Scope.Kind> namesInBlocks,
        List<Defined> definitions,
        Map<String, List<UserFunction>> ownDefs,
        List<Addition> additions,
        List<Parameter> parameters,
        List<CheckedProgram.Test> tests,
        boolean lacksAnImport,
        List<Step> steps,
        int firstSerial,
        boolean hasGradOrSave,
        List<LateCheck> deferred,
        List<Diagnostic> diagnostics,
        List<Fact> facts,
        List<Specialisation> specialisations,
        List<Span> carried,
        boolean isComplete) {
    /** What a function's name means from the end of a def or an import on. */
    record Defined(String name, List<UserFunction> defs, int from) {}

    /** What a type or an import does to the vocabulary from its end on. */
    record Addition(UnaryOperator<Vocabulary> change, int from) {}

    /** Whether it is of a kind that a def can see too. */
    static boolean isNumber(Binding binding) {
        return binding.value() instanceof Value.Num
                || binding.value() instanceof Value.Size
                || binding.role() == Fact.Role.PARAM;
    }

    /** Whether it has a def, a type or an import. */
    boolean declaresMoreThanValues() {
        return !definitions.isEmpty() || !ownDefs.isEmpty() || !additions.isEmpty() || lacksAnImport;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
