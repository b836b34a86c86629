package org.mg.dsl.query;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Renames a field in all the records that have it. */
record FieldRename(FieldUses uses, String newName) {
    List<Edit> edits(Project project) {
        List<FieldMention> mentions = uses.mentions();
        if (newName.equals(oldName())) {
            return List.of();
        }
        uses.flow().reading(uses.field()).ifPresent(call -> {
            throw new Rename.Refusal(
                    "the name '" + oldName() + "' comes from the file that " + Renaming.quoted(call) + " reads");
        });
        if (Each.any(mentions, mention -> mention.form() == FieldMention.Form.DOT)
                || !newName.matches("[^\"\\p{Cntrl}]+")) {
            Rename.requireName(newName);
        }
        Set<SourceFile> edited =
                mentions.stream().map(mention -> mention.span().file()).collect(Collectors.toSet());
        uses.files().stream()
                .filter(file -> edited.contains(file.file()))
                .forEach(file -> Renaming.requireNoUnreadUse(file, oldName()));
        requireNoStrayRead(edited);
        requireFree();
        requireSameOrder();
        return new Renaming(uses.files(), Each.map(mentions, mention -> mention.renamed(newName)), newName, project)
                .checked();
    }

    private String oldName() {
        return uses.field().name().text();
    }

    /** A def that nothing calls yet may be meant for this record, or for another. */
    private void requireNoStrayRead(Set<SourceFile> edited) {
        FieldFlow flow = uses.flow();
        Set<FieldMention> known = new HashSet<>(uses.mentions());
        flow.mentions()
                .filter(other -> other.name().text().equals(oldName())
                        && edited.contains(other.span().file()))
                .forEach(other -> {
                    if (!known.contains(other)) {
                        List<FieldMention> alike = flow.like(other);
                        if (!Each.any(alike, FieldMention::declares)) {
                            throw new Rename.Refusal(Renaming.quoted(other.span())
                                    + " may be the same field, but no known record reaches it;"
                                    + " call its def, or give the parameter a type");
                        }
                        known.addAll(alike);
                    }
                });
    }

    /** After {@code ...p}, a field of the same name would replace the other without an error. */
    private void requireFree() {
        List<FieldMention> taken = uses.flow().beside(uses.field(), newName);
        if (!taken.isEmpty()) {
            throw new Rename.Refusal("the record already has the field "
                    + Renaming.quoted(taken.getFirst().span()));
        }
    }

    private void requireSameOrder() {
        Comparator<String> order = Records.ORDER_OF_NAMES;
        Optional<String> passed = uses.flow()
                .siblings(uses.field())
                .filter(other -> (order.compare(other, oldName()) < 0) != (order.compare(other, newName) < 0))
                .findFirst();
        Optional<Span> call = uses.flow().flattening(uses.field());
        if (passed.isPresent() && call.isPresent()) {
            throw new Rename.Refusal(Renaming.quoted(call.get()) + " goes by the order of the fields' names, in which '"
                    + newName + "' would be on the other side of '" + passed.get() + "'");
        }
    }
}
