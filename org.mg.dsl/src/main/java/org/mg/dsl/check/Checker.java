package org.mg.dsl.check;

import static com.google.common.base.Preconditions.checkState;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.builtins.Builtin;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.check.defs.DeclaredDef;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.TypedDef;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Section;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Resources;

/** Checks programs. One pass gives both the checked program and its diagnostics. Safe for several threads. */
public final class Checker {
    private final Map<String, List<UserFunction>> prelude;

    /** @param prelude the parsed {@link #preludeSource} */
    public Checker(SyntaxTree prelude, Inputs.Access files) {
        CheckedSection checked = whole(prelude, new Session(prelude.file(), files, Map.of()), Purpose.COMPILING)
                .sections()
                .getFirst();
        checkState(checked.diagnostics().isEmpty(), "the prelude has errors: %s", checked.diagnostics());
        this.prelude = checked.ownDefs();
    }

    public static SourceFile preludeSource() {
        return SourceFile.unsaved("prelude.mg", Path.of(""), Resources.text(Checker.class, "prelude.mg"));
    }

    public CheckedProgram check(SyntaxTree tree, Inputs.Access files, Purpose purpose) {
        return DeepStack.call(() -> {
            Session session = new Session(tree.file(), files, prelude);
            TopLevel top = whole(tree, session, purpose);
            CheckedSection checked = top.sections().getFirst();
            List<TypedDef> exports = Each.only(
                            DeclaredDef.class,
                            checked.ownDefs().values().stream().flatMap(List::stream))
                    .flatMap(def -> def.typed().stream())
                    .toList();
            List<Fact> facts = new ArrayList<>(checked.facts());
            facts.addAll(Specialisation.shownFrom(checked.specialisations()).values());
            return new CheckedProgram(
                    tree.file(),
                    top.definition(session.element(), new Span(tree.file(), 0, 0)),
                    exports,
                    List.copyOf(checked.parameters()),
                    List.copyOf(checked.tests()),
                    Diagnostic.inOrder(Each.concat(
                            tree.errors(),
                            session.diagnostics(top, tree.file(), tree.errors().isEmpty()))),
                    Collections.unmodifiableList(facts),
                    session.inputs());
        });
    }

    private static TopLevel whole(SyntaxTree tree, Session session, Purpose purpose) {
        Above nothing = new Above(Session.defsIn(tree.statements().stream()));
        TopLevel top = new TopLevel();
        top.add(LinkedSection.of(
                session.check(Section.whole(tree), nothing, purpose, FileContext.Probe.NONE), List.of(), nothing));
        return top;
    }

    /** For the versions of one file, while it is edited. */
    public IncrementalChecker incremental(SourceFile file, Inputs.Access files) {
        return new IncrementalChecker(() -> new Session(file, files, prelude));
    }

    /** Every function that a program can call without defining it. */
    public List<FunctionDoc> builtins() {
        return Stream.concat(
                        Builtins.all().stream().map(Builtin::doc),
                        prelude.values().stream().flatMap(List::stream).map(UserFunction::doc))
                .toList();
    }
}
