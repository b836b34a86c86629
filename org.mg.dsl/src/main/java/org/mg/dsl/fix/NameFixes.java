package org.mg.dsl.fix;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.query.Project;
import org.mg.dsl.query.Visible;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** For a name that is unknown, or unused. */
record NameFixes(Site site) {

    Stream<Fix> unknownValue() {
        Stream<Fix> parameter = site.def().stream().flatMap(def -> new ParameterFix(site, def).fix());
        // A label points to a value of the top level that has this very name.
        return site.diagnostic().labels().isEmpty()
                ? Stream.concat(
                        parameter,
                        similar(site.analysis()
                                .visibleAt(site.span().start())
                                .values()
                                .map(Visible.Name::text)))
                : parameter;
    }

    Stream<Fix> unknownFunction(Project project) {
        Visible visible = site.analysis().visibleAt(site.span().start());
        return Stream.of(
                        moveDef(),
                        ForeignCalls.of(site),
                        addImport(project, "def"),
                        StandardLibrary.moduleWith(name()).stream().map(this::importFix),
                        similar(visible.functions().stream().map(FunctionDoc::name)),
                        DefStub.of(site))
                .flatMap(fixes -> fixes);
    }

    Stream<Fix> unknownType(Project project) {
        boolean isAName = site.statement().stream()
                .flatMap(Nodes::types)
                .flatMap(Stmt.Type::parts)
                .anyMatch(type -> type instanceof Stmt.NamedType && type.span().equals(site.span()));
        return isAName
                ? Stream.concat(
                        addImport(project, "type"),
                        similar(site.analysis().visibleAt(site.span().start()).types().stream()
                                .map(type -> type.span().text())))
                : Stream.empty();
    }

    Stream<Fix> unused() {
        Fix mark = Fix.guess("Rename to '_" + name() + "'", Edit.before(site.span(), "_"));
        Stream<Fix> remove = Each.only(Stmt.Let.class, site.statement().stream())
                .filter(let -> site.analysis().occurrences().in(let.span()).stream()
                        .filter(Occurrence::declares)
                        .allMatch(
                                name -> site.analysis().occurrences().like(name).size() == 1))
                .map(let ->
                        Fix.guess("Remove the unused let", new Edit(let.span().lines(), "")));
        return Stream.concat(
                remove,
                Stream.of(mark)
                        .filter(_ -> site.analysis().occurrences().all().stream()
                                .noneMatch(other -> other.span().text().equals("_" + name()))));
    }

    private String name() {
        return site.span().text();
    }

    private Stream<Fix> similar(Stream<String> candidates) {
        return Typos.closest(name(), candidates)
                .map(other ->
                        Fix.guess("Change to '" + other + "'", site.analysis().replacing(site.span(), other)));
    }

    private Stream<Fix> moveDef() {
        Analysis analysis = site.analysis();
        Span above = DocComments.linesWith(
                analysis.statementsAt(site.span().start()).getFirst().span());
        return site.diagnostic().labels().stream()
                .flatMap(label -> analysis.defAt(label.span().start()).stream())
                .filter(def -> def.span().start() >= above.end())
                .map(def -> {
                    Span lines = DocComments.linesWith(def.span());
                    String text = lines.text().stripTrailing() + analysis.file().lineBreak();
                    Span passed = new Span(lines.file(), above.start(), lines.start());
                    boolean seesTheSame = analysis.occurrences().in(lines).stream()
                            .flatMap(name -> name.origin().stream())
                            .noneMatch(passed::contains);
                    return new Fix(
                            "Move def " + name() + " above its use",
                            List.of(Edit.before(above, text), new Edit(lines, "")),
                            seesTheSame ? Fix.Kind.SAFE : Fix.Kind.GUESS);
                });
    }

    private Stream<Fix> addImport(Project project, String keyword) {
        SourceFile file = site.analysis().file();
        Pattern definition =
                Pattern.compile("(?m)^[ \\t]*" + keyword + "[ \\t]+" + Pattern.quote(name()) + "[ \\t]*[(=]");
        return project.around(file).files().stream()
                .filter(other -> definition.matcher(other.text()).find() && !other.isSameFileAs(file))
                .flatMap(other -> other.path().stream())
                // On Windows no relative path leads to another drive.
                .filter(path -> path.toAbsolutePath()
                        .getRoot()
                        .equals(file.directory().toAbsolutePath().getRoot()))
                .map(path -> file.directory()
                        .toAbsolutePath()
                        .normalize()
                        .relativize(path.toAbsolutePath().normalize()))
                .sorted(Comparator.comparingInt(Path::getNameCount))
                .limit(Typos.MAX_SUGGESTIONS)
                .map(path -> importFix(Inputs.spelled(path)));
    }

    private Fix importFix(String path) {
        return Fix.guess("Import \"" + path + "\"", importing(path));
    }

    /** After the precision and the imports that open the file, or else before its first statement. */
    Edit importing(String path) {
        String line = "import \"" + path + "\"" + site.analysis().file().lineBreak();
        List<Stmt> statements = site.analysis().tree().statements();
        List<Stmt> opening = statements.stream()
                .takeWhile(statement -> statement instanceof Stmt.Precision || statement instanceof Stmt.Import)
                .toList();
        Stmt first = statements.getFirst();
        boolean isDocumented = first instanceof Stmt.Def
                || first instanceof Stmt.Let
                || first instanceof Stmt.TypeDef
                || first instanceof Stmt.Param;
        return opening.isEmpty()
                ? Edit.before(
                        isDocumented
                                ? DocComments.linesWith(first.span())
                                : first.span().lines(),
                        line + site.analysis().file().lineBreak())
                : Edit.after(opening.getLast().span().lines(), line);
    }
}
