package org.mg.dsl.ui.outline;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.documents.Lines;

/** A row of the outline. Its key survives edits, so that the tree keeps what the user has expanded. */
record OutlineRow(
        String key,
        String name,
        String detail,
        Icon icon,
        IRegion region,
        IRegion nameRegion,
        List<OutlineRow> children) {
    static List<OutlineRow> all(@Nullable List<DocumentSymbol> found, Lines lines, String parentKey) {
        var namesakes = new HashMap<String, Integer>();
        var symbols = new ArrayList<OutlineRow>();
        for (DocumentSymbol symbol : requireNonNullElse(found, List.<DocumentSymbol>of())) {
            String key = parentKey + "/" + symbol.getName() + "#" + namesakes.merge(symbol.getName(), 1, Integer::sum);
            symbols.add(new OutlineRow(
                    key,
                    symbol.getName(),
                    requireNonNullElse(symbol.getDetail(), ""),
                    iconOf(symbol.getKind()),
                    lines.region(symbol.getRange()),
                    lines.region(symbol.getSelectionRange()),
                    all(symbol.getChildren(), lines, key)));
        }
        return symbols;
    }

    boolean holds(int offset) {
        return region.getOffset() <= offset && offset <= region.getOffset() + region.getLength();
    }

    private static Icon iconOf(SymbolKind kind) {
        return switch (kind) {
            case Function -> Icon.FUNCTION;
            case TypeParameter, Struct -> Icon.DIMENSION;
            case Variable, Constant, Field, Number, Array -> Icon.VALUE;
            case File, Module -> Icon.FILE;
            default -> Icon.KEYWORD;
        };
    }
}
