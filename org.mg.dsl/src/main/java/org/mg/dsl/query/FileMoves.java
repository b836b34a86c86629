package org.mg.dsl.query;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.source.Edit;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * Rewrites the paths in all sources, so that each names the same file after some files or folders have moved.
 *
 * @param moves from each absolute path to its new one
 */
public record FileMoves(Map<Path, Path> moves) {
    private static final Set<String> READERS = Set.of("load", "table", "load_bytes");

    /** To be made before the moves. */
    public List<Edit> edits(Project project) {
        return project.files().stream()
                .filter(file -> file.path().isPresent())
                .flatMap(file -> paths(FrontEnd.get().parse(file).statements()))
                .flatMap(path -> rewritten(path).stream())
                .toList();
    }

    /** A path may be the default of a param. */
    private static Stream<Expr.Text> paths(List<Stmt> statements) {
        List<Expr> paths = Nodes.all(statements).flatMap(FileMoves::paths).toList();
        Set<String> names =
                Each.only(Expr.Name.class, paths.stream()).map(Expr.Name::text).collect(Collectors.toSet());
        Stream<Expr> defaults = Each.only(Stmt.Param.class, statements.stream())
                .filter(param -> names.contains(param.name().text()))
                .map(Stmt.Param::value);
        return Each.only(Expr.Text.class, Stream.concat(paths.stream(), defaults));
    }

    private static Stream<Expr> paths(Stmt statement) {
        Stream<Expr> read = Nodes.calls(statement)
                .filter(call -> READERS.contains(call.callee().text()))
                .flatMap(call -> call.arguments().stream().limit(1));
        return switch (statement) {
            case Stmt.Import use ->
                StandardLibrary.MODULES.contains(use.path().value()) ? Stream.empty() : Stream.of(use.path());
            case Stmt.Save save -> Stream.concat(Stream.of(save.path()), read);
            default -> read;
        };
    }

    private Optional<Edit> rewritten(Expr.Text text) {
        Path written;
        try {
            written = Path.of(text.value().replace('\\', '/'));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
        Path source = text.span().file().path().orElseThrow().toAbsolutePath().normalize();
        Path target = moved(source.resolveSibling(written).normalize());
        Path folder = moved(source).resolveSibling("");
        String path = Inputs.spelled(
                written.isAbsolute() || !target.getRoot().equals(folder.getRoot())
                        ? target
                        : folder.relativize(target));
        // A string has no escapes.
        return folder.resolve(written).normalize().equals(target) || path.matches("(?s).*[\"\\\\\r\n].*")
                ? Optional.empty()
                : Optional.of(new Edit(text.span(), '"' + path + '"'));
    }

    private Path moved(Path path) {
        return moves.entrySet().stream()
                .filter(move -> path.startsWith(move.getKey()))
                .findFirst()
                .map(move -> move.getValue().resolve(move.getKey().relativize(path)))
                .orElse(path);
    }
}
