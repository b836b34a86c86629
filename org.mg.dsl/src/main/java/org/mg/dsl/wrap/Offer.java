package org.mg.dsl.wrap;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Signature;
import org.mg.dsl.program.TypedDef;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;

/**
 * What a file offers to callers and importers.
 *
 * @param defs its own, or none if it has errors
 * @param names those of its defs, its types and its top-level numbers
 */
public record Offer(CheckedProgram program, List<Def> defs, List<String> names) {
    /** It has a signature if it has a type for every parameter. */
    public record Def(List<String> parameters, FunctionDoc doc, Optional<Signature> signature) {}

    public static Offer of(SourceFile file, FrontEnd.Sources sources) {
        SyntaxTree tree = sources.completed(FrontEnd.get().parse(file));
        CheckedProgram program = FrontEnd.get().check(tree, sources);
        return program.hasErrors()
                ? new Offer(program, List.of(), List.of())
                : new Offer(program, defs(tree, program), names(tree, program));
    }

    public Optional<Def> def(String name) {
        return defs.stream().filter(def -> def.doc.name().equals(name)).findFirst();
    }

    private static List<Def> defs(SyntaxTree tree, CheckedProgram program) {
        Map<Span, FunctionDoc> docs = new HashMap<>();
        Each.only(Fact.Function.class, program.facts().stream()).forEach(fact -> docs.put(fact.span(), fact.doc()));
        Map<String, Signature> typed =
                Maps.uniqueIndex(Each.map(program.exports(), TypedDef::signature), Signature::name);
        return Each.only(Stmt.Def.class, tree.statements().stream())
                .map(def -> new Def(
                        Each.map(def.parameters(), parameter -> parameter.name().text()),
                        requireNonNull(docs.get(def.name().span())),
                        Optional.ofNullable(typed.get(def.name().text()))))
                .toList();
    }

    private static List<String> names(SyntaxTree tree, CheckedProgram program) {
        Set<Span> numbers = program.declarations().stream()
                .filter(declaration -> declaration.value() instanceof Value.Num)
                .map(Fact.Declaration::span)
                .collect(toSet());
        return tree.statements().stream()
                .flatMap(statement -> switch (statement) {
                    case Stmt.Def def -> Stream.of(def.name());
                    case Stmt.TypeDef type -> Stream.of(type.name());
                    case Stmt.Param param -> Stream.of(param.name());
                    case Stmt.Let let ->
                        let.bindings().stream().map(Stmt.Binding::name).filter(name -> numbers.contains(name.span()));
                    default -> Stream.<Expr.Name>empty();
                })
                .map(Expr.Name::text)
                .toList();
    }
}
