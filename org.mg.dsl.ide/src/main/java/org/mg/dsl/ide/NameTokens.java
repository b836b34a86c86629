package org.mg.dsl.ide;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SemanticTokenModifiers;
import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.mg.dsl.query.Occurrence;

/** Semantic tokens. They cover the names; a client colours all else by its looks. */
final class NameTokens {
    private static final List<String> TYPES = List.of(
            SemanticTokenTypes.Function,
            SemanticTokenTypes.Variable,
            SemanticTokenTypes.Parameter,
            SemanticTokenTypes.TypeParameter,
            SemanticTokenTypes.Type,
            SemanticTokenTypes.Property);

    static final SemanticTokensLegend LEGEND = new SemanticTokensLegend(
            TYPES, List.of(SemanticTokenModifiers.Declaration, SemanticTokenModifiers.DefaultLibrary, "carried"));

    private NameTokens() {}

    static SemanticTokens of(List<Occurrence> names) {
        List<Integer> data = new ArrayList<>();
        Position previous = new Position(0, 0);
        for (Occurrence name : names) {
            Position start = Positions.range(name.span()).getStart();
            int lines = start.getLine() - previous.getLine();
            int modifiers = (name.declares() ? 1 : 0) | (name.isBuiltIn() ? 2 : 0) | (name.isCarried() ? 4 : 0);
            Collections.addAll(
                    data,
                    lines,
                    start.getCharacter() - (lines == 0 ? previous.getCharacter() : 0),
                    name.span().length(),
                    TYPES.indexOf(type(name.kind())),
                    modifiers);
            previous = start;
        }
        return new SemanticTokens(data);
    }

    private static String type(Occurrence.Kind kind) {
        return switch (kind) {
            case FUNCTION -> SemanticTokenTypes.Function;
            case VALUE -> SemanticTokenTypes.Variable;
            case PARAMETER -> SemanticTokenTypes.Parameter;
            case DIMENSION -> SemanticTokenTypes.TypeParameter;
            case TYPE -> SemanticTokenTypes.Type;
            case FIELD -> SemanticTokenTypes.Property;
        };
    }
}
