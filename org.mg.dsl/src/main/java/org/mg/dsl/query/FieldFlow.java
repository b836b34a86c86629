package org.mg.dsl.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.DeepStack;

/**
 * Tells which mentions of a field's name are the same field: those whose records can meet. Records have no declaration,
 * so this follows them through some files. All the records that pass through one def count as meeting there.
 */
final class FieldFlow {
    /** Equal in the analyses of different files, each of which reads its imports for itself. */
    private record Place(Object file, int offset) {}

    /** A record whose fields have these names in the file that the call reads. */
    private record StoredRecord(FlowNode node, Set<String> names, Span call) {}

    private final Map<SourceFile, Object> identities = new HashMap<>();
    private final Map<Place, FlowNode> names = new HashMap<>();
    private final List<StoredRecord> stored = new ArrayList<>();
    private final Map<FieldMention, FlowNode> owners = new LinkedHashMap<>();
    private final Map<Span, FlowNode> flattened = new LinkedHashMap<>();

    void add(Analysis file) {
        DeepStack.call(() -> {
            new FlowWalk(file, this).statements(file.tree().statements());
            return this;
        });
    }

    /** Of the value, the def or the type that is first declared there. */
    FlowNode named(Span origin) {
        return names.computeIfAbsent(
                new Place(identities.computeIfAbsent(origin.file(), SourceFile::identity), origin.start()),
                _ -> new FlowNode());
    }

    /** Notes that a record has the field, and gives the field's own node. */
    FlowNode mention(FlowNode record, Expr.Name name, FieldMention.Form form) {
        owners.put(new FieldMention(name, form), record);
        return record.get(new FlowNode.Field(name.text()));
    }

    /** Notes a call whose result depends on the order of the names of a record's fields. */
    void flatten(FlowNode record, Span call) {
        flattened.put(call, record);
    }

    /** Notes that the call reads this value from a file. */
    void read(FlowNode node, Value value, Span call) {
        if (value instanceof Value.Fields(var fields)) {
            stored.add(new StoredRecord(node, fields.keySet(), call));
            fields.forEach((name, field) -> read(node.get(new FlowNode.Field(name)), field, call));
        }
    }

    /** A call that takes the field's name from a file. */
    Optional<Span> reading(FieldMention field) {
        return stored.stream()
                .filter(record -> record.node.root().equals(owner(field))
                        && record.names.contains(field.name().text()))
                .map(StoredRecord::call)
                .findFirst();
    }

    Stream<FieldMention> mentions() {
        return owners.keySet().stream();
    }

    Optional<FieldMention> at(Span span) {
        return mentions().filter(mention -> mention.span().equals(span)).findFirst();
    }

    /** The mentions of this name in the records that have the field. */
    List<FieldMention> beside(FieldMention field, String name) {
        FlowNode owner = owner(field);
        return mentions()
                .filter(other ->
                        other.name().text().equals(name) && owner(other).equals(owner))
                .toList();
    }

    List<FieldMention> like(FieldMention field) {
        return beside(field, field.name().text());
    }

    Stream<String> siblings(FieldMention field) {
        return owner(field)
                .fieldNames()
                .filter(name -> !name.equals(field.name().text()));
    }

    /** A call that puts the field in the order of the names. */
    Optional<Span> flattening(FieldMention field) {
        return flattened.entrySet().stream()
                .filter(call -> call.getValue().withFields().contains(owner(field)))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private FlowNode owner(FieldMention field) {
        return requireNonNull(owners.get(field)).root();
    }
}
