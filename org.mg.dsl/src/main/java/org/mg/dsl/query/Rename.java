package org.mg.dsl.query;

import java.util.List;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;

/** Renames a value, a dimension, a def, a type or a field. It refuses a change that would alter what a program does. */
public record Rename(Analysis analysis, Occurrence name, Project project) {
    /** The message is for the user. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    public Rename {
        if (name.isBuiltIn()) {
            throw new Refusal("'" + name.span().text() + "' is built in");
        }
    }

    /** The name that is to change, without the quotes that a field may have. */
    public Span span() {
        Span span = name.span();
        return span.text().startsWith("\"") ? new Span(span.file(), span.start() + 1, span.end() - 1) : span;
    }

    public List<Edit> to(String newName) {
        if (name.kind() == Occurrence.Kind.FIELD) {
            return new FieldRename(FieldUses.everywhere(analysis, name.span(), project), newName).edits(project);
        }
        requireName(newName);
        if (Builtins.NUMBERS.containsKey(newName)) {
            throw new Refusal("'" + newName + "' is a predefined number");
        }
        List<Analysis> files = new References(analysis, name, project).files(_ -> true);
        files.forEach(file -> Renaming.requireNoUnreadUse(file, name.span().text()));
        List<Edit> edits = files.stream()
                .flatMap(file -> file.occurrences().like(name).stream().map(use -> file.replacing(use.span(), newName)))
                .toList();
        return new Renaming(files, edits, newName, project).checked();
    }

    static void requireName(String text) {
        if (!Tokenizer.isName(text)) {
            throw new Refusal("'" + text + "' cannot be a name: use letters, digits and '_', do not start with a digit,"
                    + " and avoid let, def and print");
        }
    }
}
