package org.mg.dsl.fix;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.util.Each;

/** The fixes for a diagnostic. Each has been tried on the checker before it is offered. */
public record Fixes(Analysis analysis, Project project) {
    /** The likeliest first: the one that leaves the file with the fewest complaints. */
    public List<Fix> of(Diagnostic diagnostic) {
        record Ranked(Fix fix, int errors, int warnings) {}
        List<Ranked> confirmed = new ArrayList<>();
        for (Fix fix : candidates(diagnostic)) {
            Trial trial = Trial.of(analysis, fix.edits());
            if (trial.resolves(diagnostic, fix)) {
                // Removing one unused let often leaves another unused.
                int warnings = diagnostic.problem() == Problem.UNUSED_NAME ? 0 : trial.warningsLeft();
                confirmed.add(new Ranked(fix, trial.errorsLeft(), warnings));
            }
        }
        confirmed.sort(Comparator.comparing((Ranked ranked) -> ranked.fix.kind() == Fix.Kind.STUB)
                .thenComparingInt(Ranked::errors)
                .thenComparingInt(Ranked::warnings));
        return Each.map(confirmed, Ranked::fix);
    }

    /** Not yet tried. */
    List<Fix> candidates(Diagnostic diagnostic) {
        return candidates(new Site(analysis, diagnostic)).distinct().toList();
    }

    private Stream<Fix> candidates(Site site) {
        return switch (site.diagnostic().problem()) {
            case SYNTAX ->
                Streams.concat(
                        ForeignCalls.of(site),
                        new SpellingFixes(site).missingLet(),
                        new SpellingFixes(site).characters(),
                        new SpellingFixes(site).foreignWord());
            case UNEXPECTED_CHARACTER ->
                Stream.concat(new SpellingFixes(site).characters(), new SpellingFixes(site).foreignWord());
            case TYPE_SYNTAX ->
                Streams.concat(
                        new TypeFixes(site).separators(),
                        new TypeFixes(site).gluedNames(),
                        new NameFixes(site).unknownType(project));
            case UNKNOWN_NAME ->
                Streams.concat(
                        new TypeFixes(site).gluedNames(),
                        new ControlFixes(site).letBeforeTheBlock(),
                        new NameFixes(site).unknownValue());
            case UNKNOWN_FIELD -> new FieldFixes(site).misspeltRead();
            case UNKNOWN_LEVEL -> new FieldFixes(site).misspeltLevel();
            case RECORD_FIELDS -> new FieldFixes(site).misspeltMember();
            case CONDITION -> new ControlFixes(site).reduceCondition();
            case BRANCH_SHAPES, LOOP_CARRY -> new ControlFixes(site).alignShapes();
            case BAD_FORMAT -> FormatFixes.of(site);
            case DECLARED_SHAPE -> Stream.concat(new TypeFixes(site).gluedNames(), new ShapeFixes(site).all());
            case RAGGED_LITERAL -> new ShapeFixes(site).unstack();
            case UNKNOWN_FUNCTION -> new NameFixes(site).unknownFunction(project);
            case LONE_CONCAT -> new ShapeFixes(site).unstack();
            case UNUSED_NAME -> new NameFixes(site).unused();
            case WRONG_KIND ->
                Streams.concat(
                        new ShapeFixes(site).all(),
                        ShapeFixes.wrapNumber(analysis, site.span()),
                        new FieldFixes(site).numpyAttribute(),
                        new FieldFixes(site).pickAField());
            case ELEMENTWISE_SHAPES, MATMUL_SHAPES, ARGUMENT_SHAPE, BUILTIN_SHAPES, BAD_EINSUM, OUTER_STRETCH ->
                new ShapeFixes(site).all();
            case CALL_WILL_FAIL ->
                site.diagnostic().labels().stream()
                        .filter(label -> label.span().file().equals(analysis.file()))
                        .flatMap(label -> analysis.defAt(label.span().start()).stream())
                        .flatMap(def -> DimensionNames.of(analysis, def));
            case MISPLACED,
                    DUPLICATE_NAME,
                    RECURSION,
                    FALSE_ASSERTION,
                    ARGUMENT_COUNT,
                    RESULT_COUNT,
                    BAD_DIMENSION,
                    BAD_AXIS,
                    DIVISION_BY_ZERO,
                    OUT_OF_RANGE,
                    GRADIENT,
                    IMPORT,
                    DATA_FILE,
                    LIMIT,
                    INVALID_OPERATION,
                    SUSPECT_OPERATION,
                    ZERO_GRADIENT -> Stream.empty();
        };
    }
}
