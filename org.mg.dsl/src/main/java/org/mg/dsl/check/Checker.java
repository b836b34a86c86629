package org.mg.dsl.check;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.body.Tracer;
import org.mg.dsl.check.builtins.Builtin;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.check.builtins.Topic;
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

/** Checks programs. One pass gives both the checked program and its diagnostics. Safe for several threads. */
public final class Checker {
    private final Prelude prelude = new Prelude(this::checkPrelude);
    private final Inputs.Access shipped;

    /** The access is for parsing the files of the prelude. */
    public Checker(Inputs.Access shipped) {
        this.shipped = shipped;
    }

    private Map<String, List<UserFunction>> checkPrelude(SourceFile file) {
        SyntaxTree tree = shipped.parse(file);
        CheckedSection checked = whole(tree, new Session(file, shipped, prelude), Purpose.COMPILING)
                .sections()
                .getFirst();
        List<Diagnostic> faults = Each.concat(tree.errors(), checked.diagnostics());
        checkState(faults.isEmpty(), "%s has errors: %s", file, faults);
        return Session.exported(checked, file);
    }

    public CheckedProgram check(SyntaxTree tree, Inputs.Access files, Purpose purpose) {
        return check(tree, files, purpose, Optional.empty());
    }

    public CheckedProgram check(SyntaxTree tree, Inputs.Access files, Purpose purpose, Optional<Tracer> tracer) {
        return DeepStack.call(() -> {
            Session session = new Session(tree.file(), files, prelude, tracer);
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
                    Precision.of(tree.statements()),
                    top.definition(new Span(tree.file(), 0, 0)),
                    exports,
                    List.copyOf(checked.parameters()),
                    List.copyOf(checked.tests()),
                    Diagnostic.inOrder(Each.concat(
                            Each.concat(
                                    tree.errors(),
                                    Precision.errors(
                                            tree.statements().stream().findFirst(), tree.statements().stream())),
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

    /** The functions of a topic, which a program can call without defining them. */
    public List<FunctionDoc> builtins(Topic topic) {
        return Stream.concat(
                        topic.inJava().stream().map(Builtin::doc),
                        prelude.of(topic).values().stream()
                                .flatMap(List::stream)
                                .map(UserFunction::doc))
                .toList();
    }
}
