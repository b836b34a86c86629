package org.mg.dsl.ui.markdown;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.CustomNode;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.renderer.text.TextContentRenderer;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Font;
import org.mg.dsl.ui.syntax.Lexicon;
import org.mg.dsl.ui.syntax.Style;
import org.mg.dsl.ui.syntax.StyledSpan;

/** Walks a Markdown tree. A table becomes a list, with each row's first cell above the others, so that it can wrap. */
final class RichTextWriter extends AbstractVisitor {
    private static final String INDENT = "      ";

    private final StringBuilder text = new StringBuilder();
    private final List<StyleRange> styles = new ArrayList<>();
    private final Map<String, Integer> anchors = new HashMap<>();
    private final List<String> columnNames = new ArrayList<>();
    private StyleRange look = new StyleRange();

    RichText result() {
        String all = text.toString().stripTrailing();
        styles.removeIf(style -> style.start + style.length > all.length());
        return new RichText(all, styles, anchors);
    }

    @Override
    public void visit(Heading heading) {
        startBlock(2);
        int start = text.length();
        Font font = heading.getLevel() == 1 ? JFaceResources.getHeaderFont() : JFaceResources.getBannerFont();
        styled(style -> style.font = font, () -> visitChildren(heading));
        anchors.putIfAbsent(RichText.anchor(text.substring(start)), start);
    }

    @Override
    public void visit(Paragraph paragraph) {
        if (!(paragraph.getParent() instanceof ListItem)) {
            startBlock(2);
        }
        visitChildren(paragraph);
    }

    @Override
    public void visit(ListItem item) {
        startBlock(item.getPrevious() == null ? 2 : 1);
        long number =
                Stream.<Node>iterate(item, Objects::nonNull, Node::getPrevious).count();
        write(item.getParent() instanceof OrderedList ? number + ".  " : "•  ");
        visitChildren(item);
    }

    @Override
    public void visit(FencedCodeBlock block) {
        startBlock(2);
        block.getLiteral().lines().forEach(line -> {
            code(line, block.getInfo().equals("mg"));
            text.append('\n');
        });
    }

    @Override
    public void visit(Code code) {
        code(code.getLiteral(), look.data == null);
    }

    @Override
    public void visit(StrongEmphasis strong) {
        styled(style -> style.fontStyle = SWT.BOLD, () -> visitChildren(strong));
    }

    @Override
    public void visit(Emphasis emphasis) {
        styled(style -> style.fontStyle = SWT.ITALIC, () -> visitChildren(emphasis));
    }

    @Override
    public void visit(Link link) {
        styled(
                style -> {
                    style.underline = true;
                    style.underlineStyle = SWT.UNDERLINE_LINK;
                    style.foreground = Style.FUNCTION.colour();
                    style.data = link.getDestination();
                },
                () -> visitChildren(link));
    }

    @Override
    public void visit(Image image) {}

    @Override
    public void visit(Text words) {
        write(words.getLiteral());
    }

    @Override
    public void visit(HtmlInline tag) {
        write(tag.getLiteral());
    }

    @Override
    public void visit(SoftLineBreak lineBreak) {
        write(" ");
    }

    @Override
    public void visit(HardLineBreak lineBreak) {
        write("\n");
    }

    @Override
    public void visit(CustomNode node) {
        switch (node) {
            case TableHead head -> {
                columnNames.clear();
                cells(head.getFirstChild())
                        .forEach(cell -> columnNames.add(
                                new TextContentRenderer.Builder().build().render(cell)));
            }
            case TableRow row -> row(row);
            default -> visitChildren(node);
        }
    }

    private void row(TableRow row) {
        List<Node> cells = cells(row).toList();
        startBlock(row.getPrevious() == null ? 2 : 1);
        styled(style -> style.fontStyle = SWT.BOLD, () -> visitChildren(cells.getFirst()));
        for (int column = 1; column < cells.size(); column++) {
            if (cells.get(column).getFirstChild() != null) {
                String name = columnNames.get(column);
                write("\n" + INDENT + (cells.size() > 2 && !name.isEmpty() ? name + ": " : ""));
                visitChildren(cells.get(column));
            }
        }
    }

    private static Stream<Node> cells(Node row) {
        return Stream.iterate(row.getFirstChild(), Objects::nonNull, Node::getNext);
    }

    private void code(String line, boolean isSource) {
        styled(style -> style.font = JFaceResources.getTextFont(), () -> {
            int done = 0;
            for (StyledSpan span : isSource ? Lexicon.QUOTED.spans(line, 0) : List.<StyledSpan>of()) {
                write(line.substring(done, span.offset()));
                styled(
                        style -> style.foreground = span.style().colour(),
                        () -> write(line.substring(span.offset(), span.end())));
                done = span.end();
            }
            write(line.substring(done));
        });
    }

    private void styled(Consumer<StyleRange> change, Runnable contents) {
        StyleRange outer = look;
        look = (StyleRange) outer.clone();
        change.accept(look);
        contents.run();
        look = outer;
    }

    private void write(String words) {
        if (!words.isEmpty() && !look.isUnstyled()) {
            var style = (StyleRange) look.clone();
            style.start = text.length();
            style.length = words.length();
            styles.add(style);
        }
        text.append(words);
    }

    private void startBlock(int lineBreaks) {
        while (!text.isEmpty()
                && !text.substring(Math.max(0, text.length() - lineBreaks)).equals("\n".repeat(lineBreaks))) {
            text.append('\n');
        }
    }
}
