package org.mg.dsl.ui.outline;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Function;
import org.eclipse.jface.viewers.IBaseLabelProvider;
import org.eclipse.jface.viewers.StyledCellLabelProvider;
import org.eclipse.jface.viewers.ViewerCell;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.swt.custom.StyleRange;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.syntax.Style;

/** How a declaration looks in any list: an icon, its name, and a shape or a place in the colour of types. */
public final class SymbolLabels {
    private SymbolLabels() {}

    public static <T> IBaseLabelProvider of(
            Class<T> row, Function<T, Icon> icon, Function<T, String> name, Function<T, String> detail) {
        return new StyledCellLabelProvider() {
            @Override
            public void update(ViewerCell cell) {
                T symbol = row.cast(cell.getElement());
                String first = name.apply(symbol);
                String rest = detail.apply(symbol);
                cell.setImage(icon.apply(symbol).image());
                cell.setText(first + rest);
                cell.setStyleRanges(
                        new StyleRange[] {new StyleRange(first.length(), rest.length(), Style.DIMENSION.colour(), null)
                        });
            }
        };
    }

    public static Icon iconOf(SymbolKind kind) {
        return switch (kind) {
            case Function -> Icon.FUNCTION;
            case TypeParameter, Struct -> Icon.DIMENSION;
            case Variable, Constant, Field, Number, Array -> Icon.VALUE;
            case File, Module -> Icon.FILE;
            default -> Icon.KEYWORD;
        };
    }

    /** A shape or a signature, as it follows a name. */
    public static String detailOf(DocumentSymbol symbol) {
        String detail = requireNonNullElse(symbol.getDetail(), "");
        return detail.isEmpty() || detail.startsWith("(") ? detail : " : " + detail;
    }
}
