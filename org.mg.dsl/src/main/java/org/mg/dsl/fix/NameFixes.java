package org.mg.dsl.fix;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.query.Project;
import org.mg.dsl.query.Visible;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** For a name that is unknown, or unused. */
record NameFixes(Site site) {
    private static final int MAX_SUGGESTIONS = 4;

    Stream<Fix> unknownValue() {
        Visible visible = Visible.at(site.analysis(), site.span().start());
        return Stream.concat(
                site.def().stream().flatMap(this::addParameter),
                similar(visible.values().stream().map(Visible.Name::text)));
    }

    Stream<Fix> unknownFunction(Project project) {
        Visible visible = Visible.at(site.analysis(), site.span().start());
        return Stream.of(
                        moveDef(),
                        addImport(project),
                        similar(visible.functions().stream().map(FunctionDoc::name)))
                .flatMap(fixes -> fixes);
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
        return Stream.concat(remove, Stream.of(mark));
    }

    private String name() {
        return site.span().text();
    }

    private Stream<Fix> similar(Stream<String> candidates) {
        return Typos.closest(name(), candidates)
                .limit(MAX_SUGGESTIONS)
                .map(other -> Fix.guess("Change to '" + other + "'", new Edit(site.span(), other)));
    }

    /** A value of the top level, which the diagnostic then points to, is also passed at each call. */
    private Stream<Fix> addParameter(Stmt.Def def) {
        Analysis analysis = site.analysis();
        if (site.expression(site.span()).isEmpty()) {
            return Stream.empty();
        }
        Optional<Span> outside =
                site.diagnostic().labels().stream().map(Diagnostic.Label::span).findFirst();
        String type = outside.flatMap(analysis::shape)
                .filter(_ -> !def.isGeneric())
                .map(shape -> ": "
                        + shape.map(dim -> dim.isStatic() || dim.asSymbol().isPresent()
                                        ? dim
                                        : Dim.of(Symbol.unknownDimension(site.span())))
                                .asType())
                .orElse("");
        List<Edit> edits = new ArrayList<>(
                List.of(append(def.name(), Each.map(def.parameters(), Stmt.Binding::span), name() + type)));
        if (outside.isPresent()) {
            Nodes.all(analysis.tree().statements())
                    .flatMap(Nodes::calls)
                    .filter(call -> analysis
                            .facts(Fact.Function.class, call.callee().span())
                            .stream()
                            .anyMatch(callee -> callee.doc()
                                    .definition()
                                    .equals(Optional.of(def.name().span()))))
                    .forEach(call -> edits.add(append(call.callee(), Each.map(call.arguments(), Expr::span), name())));
        }
        return Stream.of(
                new Fix("Add a parameter '" + name() + "' to " + def.name().text(), edits, Fix.Kind.GUESS));
    }

    private Edit append(Expr.Name function, List<Span> items, String item) {
        if (!items.isEmpty()) {
            return Edit.after(items.getLast(), ", " + item);
        }
        Span rest = new Span(
                function.span().file(),
                function.span().end(),
                function.span().file().text().length());
        return Edit.after(site.analysis().tokens(rest).getFirst().span(), item);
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

    private Stream<Fix> addImport(Project project) {
        SourceFile file = site.analysis().file();
        Pattern definition = Pattern.compile("(?m)^[ \\t]*def[ \\t]+" + Pattern.quote(name()) + "[ \\t]*\\(");
        return project.around(file).files().stream()
                .filter(other -> definition.matcher(other.text()).find() && !other.isSameFileAs(file))
                .flatMap(other -> other.path().stream())
                .map(path -> file.directory()
                        .toAbsolutePath()
                        .normalize()
                        .relativize(path.toAbsolutePath().normalize()))
                .sorted(Comparator.comparingInt(Path::getNameCount))
                .limit(MAX_SUGGESTIONS)
                .map(path -> Fix.guess(
                        "Import \"" + path + "\"", insertImport("import \"" + path + "\"" + file.lineBreak())));
    }

    /** After the imports that open the file, or else before its first statement. */
    private Edit insertImport(String line) {
        List<Stmt> statements = site.analysis().tree().statements();
        List<Stmt> imports =
                statements.stream().takeWhile(Stmt.Import.class::isInstance).toList();
        return imports.isEmpty()
                ? Edit.before(
                        DocComments.linesWith(statements.getFirst().span()),
                        line + site.analysis().file().lineBreak())
                : Edit.after(imports.getLast().span().lines(), line);
    }
}
