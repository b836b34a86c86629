package org.mg.dsl.ide;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionItemLabelDetails;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Completion;
import org.mg.dsl.query.Completions;
import org.mg.dsl.query.OpenCall;
import org.mg.dsl.util.Each;

/** Help while typing: completion and signatures. */
record Assistance(Analysis analysis, Abilities client) {
    Either<List<CompletionItem>, CompletionList> completions(int offset) {
        Completions.Offer offer = Completions.at(analysis, offset);
        return offer.isComplete()
                ? Either.forLeft(items(offer.items()))
                : Either.forRight(new CompletionList(true, items(offer.items())));
    }

    private List<CompletionItem> items(List<Completion> completions) {
        return IntStream.range(0, completions.size())
                .boxed()
                .flatMap(rank -> items(completions.get(rank), rank))
                .toList();
    }

    /** A template that has a keyword's name takes its place. */
    private Stream<CompletionItem> items(Completion completion, int rank) {
        String word = completion.edit().text();
        List<Template> templates = completion.kind() == Completion.Kind.KEYWORD && client.takesSnippets()
                ? Template.startingWith(word)
                : List.of();
        return Stream.concat(
                Stream.of(item(completion, rank))
                        .filter(_ ->
                                !Each.any(templates, template -> template.name().equals(word))),
                templates.stream().map(template -> filled(item(completion, rank), template)));
    }

    private static CompletionItem filled(CompletionItem item, Template template) {
        item.setLabel(template.name());
        item.setKind(CompletionItemKind.Snippet);
        item.setDetail(template.description());
        item.setInsertTextFormat(InsertTextFormat.Snippet);
        item.getTextEdit().getLeft().setNewText(template.snippet());
        return item;
    }

    private CompletionItem item(Completion completion, int rank) {
        CompletionItem item = new CompletionItem(completion.edit().text());
        item.setKind(
                switch (completion.kind()) {
                    case VALUE -> CompletionItemKind.Variable;
                    case FIELD -> CompletionItemKind.Field;
                    case TYPE -> CompletionItemKind.Struct;
                    case DIMENSION -> CompletionItemKind.TypeParameter;
                    case FUNCTION -> CompletionItemKind.Function;
                    case KEYWORD -> CompletionItemKind.Keyword;
                    case FILE -> CompletionItemKind.File;
                    case FOLDER -> CompletionItemKind.Folder;
                });
        item.setSortText(Strings.padStart(Integer.toString(rank), 7, '0'));
        item.setTextEdit(Either.forLeft(Positions.edit(completion.edit())));
        completion.arguments().filter(_ -> client.takesSnippets()).ifPresent(names -> {
            item.setInsertTextFormat(InsertTextFormat.Snippet);
            item.getTextEdit().getLeft().setNewText(item.getLabel() + placeholders(names));
        });
        item.setDetail(Strings.emptyToNull(completion.detail()));
        if (completion.kind() == Completion.Kind.FIELD
                && completion.edit().span().text().startsWith(".")) {
            // Editors match what has been typed, from the dot that ["a b"] replaces.
            item.setFilterText("." + item.getLabel().substring("[\"".length()));
        }
        if (client.takesLabelDetails()
                && (completion.kind() == Completion.Kind.VALUE || completion.kind() == Completion.Kind.FIELD)) {
            CompletionItemLabelDetails shape = new CompletionItemLabelDetails();
            shape.setDescription(completion.detail());
            item.setLabelDetails(shape);
        }
        if (!completion.documentation().isEmpty()) {
            item.setDocumentation(client.markup().text(completion.documentation()));
        }
        return item;
    }

    private static String placeholders(List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> "${" + (i + 1) + ":" + names.get(i) + "}")
                .collect(Collectors.joining(", ", "(", ")"));
    }

    Optional<SignatureHelp> signatures(int offset) {
        return OpenCall.at(analysis, offset).map(call -> {
            List<FunctionDoc> overloads = call.overloads();
            int tooShort = Each.positions(
                            overloads,
                            function -> call.parameter(function)
                                    >= function.parameters().size())
                    .size();
            int active = Math.min(tooShort, overloads.size() - 1);
            return new SignatureHelp(
                    Each.map(overloads, this::signature), active, call.parameter(overloads.get(active)));
        });
    }

    private SignatureInformation signature(FunctionDoc function) {
        List<ParameterInformation> parameters = new ArrayList<>();
        int start = function.name().length() + "(".length();
        for (String text : function.parameters()) {
            // Offsets are better, since a parameter's text may be part of the function's name as well.
            ParameterInformation parameter = new ParameterInformation();
            parameter.setLabel(
                    client.takesLabelOffsets()
                            ? Either.forRight(Tuple.two(start, start + text.length()))
                            : Either.forLeft(text));
            parameters.add(parameter);
            start += text.length() + ", ".length();
        }
        return new SignatureInformation(function.signature(), client.markup().text(function.text()), parameters);
    }
}
