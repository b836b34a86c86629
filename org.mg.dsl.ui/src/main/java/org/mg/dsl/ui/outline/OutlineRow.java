package org.mg.dsl.ui.outline;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.lsp4j.DocumentSymbol;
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
    private static final String GROUP_KEY = "group ";

    static List<OutlineRow> all(@Nullable List<DocumentSymbol> found, Lines lines, String parentKey) {
        var namesakes = new HashMap<String, Integer>();
        var symbols = new ArrayList<OutlineRow>();
        for (DocumentSymbol symbol : requireNonNullElse(found, List.<DocumentSymbol>of())) {
            String key = parentKey + "/" + symbol.getName() + "#" + namesakes.merge(symbol.getName(), 1, Integer::sum);
            symbols.add(new OutlineRow(
                    key,
                    symbol.getName(),
                    SymbolLabels.detailOf(symbol),
                    SymbolLabels.iconOf(symbol.getKind()),
                    lines.region(symbol.getRange()),
                    lines.region(symbol.getSelectionRange()),
                    all(symbol.getChildren(), lines, key)));
        }
        return symbols;
    }

    static OutlineRow group(int number, List<OutlineRow> rows) {
        OutlineRow first = rows.getFirst();
        IRegion last = rows.getLast().region;
        var whole =
                new Region(first.region.getOffset(), last.getOffset() + last.getLength() - first.region.getOffset());
        return new OutlineRow(
                GROUP_KEY + number,
                first.name + " … " + rows.getLast().name,
                "",
                Icon.FILE,
                whole,
                first.nameRegion,
                rows);
    }

    boolean isGroup() {
        return key.startsWith(GROUP_KEY);
    }

    boolean holds(int offset) {
        return region.getOffset() <= offset && offset <= region.getOffset() + region.getLength();
    }
}
