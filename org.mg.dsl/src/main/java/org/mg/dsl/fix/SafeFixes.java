package org.mg.dsl.fix;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.util.Each;

/** What {@code mgc check --fix} does: it applies each fix that is the only choice and keeps the meaning. */
public record SafeFixes(Analysis result, List<Applied> applied) {
    /** One fix can uncover the next error of its statement, but not without end. */
    private static final int MAX_ROUNDS = 20;

    /** A fix, on a line that counts from 1 in the file as it was just before. */
    public record Applied(int line, String title) {}

    private record Choice(Diagnostic error, Fix fix) {}

    public static SafeFixes apply(Analysis start, Project project) {
        List<Applied> applied = new ArrayList<>();
        Analysis current = start;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<Choice> choices = confirmed(current, choices(current, project));
            if (choices.isEmpty()) {
                break;
            }
            choices.forEach(
                    choice -> applied.add(new Applied(choice.error.span().line(), choice.fix.title())));
            current = current.with(edits(choices));
        }
        return new SafeFixes(current, List.copyOf(applied));
    }

    /** None of them touches another. */
    private static List<Choice> choices(Analysis file, Project project) {
        Fixes fixes = new Fixes(file, project);
        List<Choice> choices = new ArrayList<>();
        RangeSet<Integer> taken = TreeRangeSet.create();
        for (Diagnostic error : file.errors()) {
            List<Fix> candidates = fixes.candidates(error);
            if (candidates.size() > 1 && Each.any(candidates, Fix::keepsMeaning)) {
                candidates = fixes.of(error);
            }
            if (candidates.size() == 1 && candidates.getFirst().keepsMeaning()) {
                List<Range<Integer>> places = Each.map(
                        candidates.getFirst().edits(),
                        edit -> Range.closed(edit.span().start(), edit.span().end()));
                if (!Each.any(places, taken::intersects)) {
                    taken.addAll(places);
                    choices.add(new Choice(error, candidates.getFirst()));
                }
            }
        }
        return choices;
    }

    /** All are tried at once, since a pasted file may need one on every line. */
    private static List<Choice> confirmed(Analysis file, List<Choice> choices) {
        if (choices.isEmpty()) {
            return choices;
        }
        Trial trial = Trial.of(file, edits(choices));
        return choices.stream()
                .filter(choice -> trial.resolves(choice.error, choice.fix))
                .toList();
    }

    private static List<Edit> edits(List<Choice> choices) {
        return choices.stream().flatMap(choice -> choice.fix.edits().stream()).toList();
    }
}
