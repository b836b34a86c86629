package org.mg.debug.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import org.mg.debug.values.Shown;
import org.mg.debug.values.TensorView;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.body.Site;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;
import org.mg.interpreter.Resumption;
import org.mg.runtime.Array;
import org.mg.runtime.Capture;
import org.mg.runtime.Host;

/** An expression that has been checked for one site. The reference interpreter evaluates it, so it cannot change the run. */
final class Watch {
    private static final String PREFIX = "print ";

    private final Site site;
    private final Site.Query query;
    private final Resumption resumption;

    /** The checker is for one thread at a time, so callers hold the lock of their {@link Watches}. */
    Watch(Site site, String text) {
        this.site = site;
        this.query = site.check(parse(site, text));
        query.errors().stream().findFirst().ifPresent(error -> {
            throw new Refusal(error.message());
        });
        this.resumption = new Resumption(
                site.chain().stream()
                        .flatMap(earlier -> earlier.news().steps().stream())
                        .toList(),
                query.steps());
    }

    private static Expr parse(Site site, String text) {
        SyntaxTree tree = FrontEnd.get()
                .parse(SourceFile.unsaved("expression", site.span().file().directory(), PREFIX + text.strip()));
        if (!tree.errors().isEmpty()) {
            throw new Refusal(tree.errors().getFirst().message());
        } else if (tree.statements().size() == 1
                && tree.statements().getFirst() instanceof Stmt.Print print
                && print.items().size() == 1) {
            return print.items().getFirst();
        }
        throw new Refusal("write one expression");
    }

    Shown evaluate(Frame frame, ElementType precision, Host host) {
        Resumption.Outcome outcome = resumption.run(stateOf(frame, precision), precision, host);
        List<Shown> results = Each.map(
                query.values(),
                value -> Shown.of(
                        value,
                        variable -> frame.tensor(variable)
                                .orElseGet(() -> Capture.of(outcome.tensors().apply(variable))),
                        outcome.sizes()));
        if (results.size() == 1) {
            return results.getFirst();
        }
        SequencedMap<String, Shown> numbered = new LinkedHashMap<>();
        results.forEach(result -> numbered.put("result " + (numbered.size() + 1), result));
        return new Shown.Fields(numbered);
    }

    private Resumption.State stateOf(Frame frame, ElementType precision) {
        return new Resumption.State() {
            @Override
            public boolean has(Variable variable) {
                return frame.tensor(variable).isPresent();
            }

            @Override
            public Array tensor(Variable variable) {
                return TensorView.of(frame.tensor(variable).orElseThrow()).toArray(precision);
            }

            @Override
            public Optional<Long> size(Symbol symbol) {
                return frame.size(symbol);
            }

            @Override
            public void requireConstant(Variable variable, Set<Variable> bindings) {
                refuseIfCarriedPast(variable, bindings);
            }
        };
    }

    /** As in a program, a gradient cannot go through a carried value into the iterations before this one. */
    private void refuseIfCarriedPast(Variable variable, Set<Variable> bindings) {
        boolean isInside = false;
        for (Site earlier : site.chain()) {
            if (isInside
                    && earlier.kind() == Site.Kind.ITERATION
                    && earlier.news().tensors().contains(variable)) {
                throw new Refusal("this gradient would go through a value that the loop of line "
                        + earlier.span().line() + " carries");
            }
            isInside |= Each.any(earlier.news().tensors(), bindings::contains);
        }
    }
}
