package org.mg.dsl.fix;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;

/** The fixes for a diagnostic. Each has been tried on the checker before it is offered. */
public record Fixes(Analysis analysis, Project project) {
    /** The likeliest first: the one that leaves the file with the fewest complaints. */
    public List<Fix> of(Diagnostic diagnostic) {
        record Ranked(Fix fix, int errors, int warnings) {}
        return candidates(new Site(analysis, diagnostic))
                .distinct()
                .map(fix -> Trial.of(analysis, fix))
                .filter(trial -> trial.resolves(diagnostic))
                .map(trial -> new Ranked(
                        trial.fix(),
                        trial.errorsLeft(),
                        diagnostic.problem() == Problem.UNUSED_NAME ? 0 : trial.warningsLeft()))
                .sorted(Comparator.comparingInt(Ranked::errors).thenComparingInt(Ranked::warnings))
                .map(Ranked::fix)
                .toList();
    }

    /** Whether a fix for it could keep the meaning, which spares trying fixes for other diagnostics. */
    boolean mayKeepMeaning(Diagnostic diagnostic) {
        return candidates(new Site(analysis, diagnostic)).anyMatch(Fix::keepsMeaning);
    }

    private Stream<Fix> candidates(Site site) {
        return switch (site.diagnostic().problem()) {
            case SYNTAX -> Stream.concat(new SpellingFixes(site).missingLet(), new SpellingFixes(site).characters());
            case UNEXPECTED_CHARACTER -> new SpellingFixes(site).characters();
            case TYPE_SYNTAX -> new SpellingFixes(site).types();
            case UNKNOWN_NAME -> new NameFixes(site).unknownValue();
            case UNKNOWN_FUNCTION -> new NameFixes(site).unknownFunction(project);
            case UNUSED_NAME -> new NameFixes(site).unused();
            case WRONG_KIND -> Stream.concat(new ShapeFixes(site).all(), ShapeFixes.wrapNumber(analysis, site.span()));
            case ELEMENTWISE_SHAPES,
                    MATMUL_SHAPES,
                    ARGUMENT_SHAPE,
                    DECLARED_SHAPE,
                    BUILTIN_SHAPES,
                    BAD_EINSUM,
                    OUTER_STRETCH -> new ShapeFixes(site).all();
            case CALL_WILL_FAIL ->
                site.diagnostic().labels().stream()
                        .filter(label -> label.span().file().equals(analysis.file()))
                        .flatMap(label -> analysis.defAt(label.span().start()).stream())
                        .flatMap(def -> DimensionNames.of(analysis, def));
            case MISPLACED,
                    DUPLICATE_NAME,
                    ARGUMENT_COUNT,
                    RESULT_COUNT,
                    BAD_DIMENSION,
                    BAD_AXIS,
                    RAGGED_LITERAL,
                    DIVISION_BY_ZERO,
                    OUT_OF_RANGE,
                    LOOP_CARRY,
                    GRADIENT,
                    IMPORT,
                    DATA_FILE,
                    LIMIT,
                    ZERO_GRADIENT -> Stream.empty();
        };
    }
}
