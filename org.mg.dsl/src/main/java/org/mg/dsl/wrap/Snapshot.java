package org.mg.dsl.wrap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;

/** Files as they were when they were first read, by their absolute paths. Any other comes from the disk, and is added. */
public final class Snapshot implements FrontEnd.Sources {
    /**
     * One file's text.
     *
     * @param name its path, unless it has no place on disk
     * @param sees the files that it imports without saying so, as a notebook's cell does earlier ones
     */
    public record File(String name, String text, List<String> sees) {}

    private final Map<String, File> files;
    private final Map<SourceFile, List<String>> impliedImports = new HashMap<>();

    public Snapshot(Map<String, File> given) {
        this.files = new LinkedHashMap<>(given);
    }

    public Map<String, File> files() {
        return Collections.unmodifiableMap(files);
    }

    @Override
    public SourceFile read(Path path) throws UnreadableFileException {
        Path absolute = path.toAbsolutePath();
        File file = files.get(absolute.toString());
        if (file == null) {
            file = new File(absolute.toString(), SourceFile.read(absolute).text(), List.of());
            files.put(absolute.toString(), file);
        }
        SourceFile source = file.name.equals(absolute.toString())
                ? SourceFile.of(absolute, file.text)
                : SourceFile.unsaved(file.name, absolute.resolveSibling(""), file.text);
        impliedImports.put(source, file.sees);
        return source;
    }

    /** The imports go after a {@code precision}, which must come first. */
    @Override
    public SyntaxTree completed(SyntaxTree tree) {
        List<Stmt> statements = new ArrayList<>(tree.statements());
        int place = !statements.isEmpty() && statements.getFirst() instanceof Stmt.Precision ? 1 : 0;
        Span start = new Span(tree.file(), 0, 0);
        statements.addAll(
                place,
                Each.map(
                        impliedImports.getOrDefault(tree.file(), List.of()),
                        path -> new Stmt.Import(new Expr.Text(path, start), start)));
        return new SyntaxTree(tree.file(), statements, tree.errors(), tree.isBalanced());
    }
}
