package org.mg.dsl.fix;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.util.Each;

/** What {@code mgc check --fix} does: it applies each fix that is the only choice and keeps the meaning. */
public record SafeFixes(Analysis result, List<Applied> applied) {
    /** A fix, on a line that counts from 1 in the file as it was just before this fix */
    public record Applied(int line, String title) {}

    public static SafeFixes apply(Analysis start, Project project) {
        List<Applied> applied = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Analysis current = start;
        // One fix can uncover the next error of its statement.
        while (seen.add(
                Hashing.sha256().hashUnencodedChars(current.file().text()).toString())) {
            List<Edit> edits = new ArrayList<>();
            Fixes fixes = new Fixes(current, project);
            for (Diagnostic error : current.program().errors()) {
                List<Fix> choices = fixes.mayKeepMeaning(error) ? fixes.of(error) : List.of();
                if (choices.size() == 1
                        && choices.getFirst().keepsMeaning()
                        && areApart(edits, choices.getFirst().edits())) {
                    edits.addAll(choices.getFirst().edits());
                    applied.add(
                            new Applied(error.span().line(), choices.getFirst().title()));
                }
            }
            current = edits.isEmpty() ? current : current.with(edits);
        }
        return new SafeFixes(current, List.copyOf(applied));
    }

    private static boolean areApart(List<Edit> taken, List<Edit> more) {
        return !Each.any(taken, edit -> Each.any(more, other -> edit.span().touches(other.span())));
    }
}
