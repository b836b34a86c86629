package org.mg.codegen.mlir.read;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.program.Complaint;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The operations that put numbers into text: printing, saving and assertions. Their items and holes take the operands in order. */
record TextOps(ValueTable values, MlirOp op) {
    /** False if the operation is of another kind. */
    boolean read() {
        switch (op.name()) {
            case "mg.print" -> print(values.tensors(op, op.operands()));
            case "mg.save" -> save();
            case "mg.assert" -> assertion();
            default -> {
                return false;
            }
        }
        return true;
    }

    void print(List<Tensor> shown) {
        List<Printed> items = op.has("items")
                ? Each.map(op.attribute("items", Attribute.Array.class).items(), this::item)
                : Each.map(shown, _ -> new Printed.Tensor());
        op.requireCounts(items.isEmpty() ? 1 : op.operands().size(), 0);
        if (Each.any(items, Printed.Picture.class::isInstance) && !isPicture(items)) {
            throw op.error("needs a picture's items to be its kind, a text, and fields that hold no others");
        }
        add(new OpKind.Print(items), items, shown);
    }

    private static boolean isPicture(List<Printed> items) {
        return items.size() == 3
                && items.get(1) instanceof Printed.Text
                && items.get(2) instanceof Printed.Fields(var series)
                && series.values().stream().noneMatch(Printed.Fields.class::isInstance);
    }

    private void save() {
        Template path = template(op.attribute("path", Attribute.class), Template::isFormat);
        Printed value =
                op.has("fields") ? field(op.attribute("fields", Attribute.Dictionary.class)) : new Printed.Tensor();
        add(new OpKind.Save(value, path), List.of(value, new Printed.Text(path)), values.tensors(op, op.operands()));
    }

    private void add(OpKind kind, List<Printed> items, List<Tensor> operands) {
        List<Boolean> isHole = items.stream().flatMap(TextOps::holes).toList();
        op.requireCounts(isHole.size(), 0);
        for (int position : Each.positions(isHole, hole -> hole)) {
            if (operands.get(position).rank() > 0) {
                throw op.error("needs a tensor of rank 0 for each hole, not "
                        + op.operand(position).type());
            }
        }
        values.out.add(kind, operands, List.of());
    }

    /** For each operand that the item takes, whether it fills a hole. */
    private static Stream<Boolean> holes(Printed item) {
        return switch (item) {
            case Printed.Tensor _, Printed.Labels _, Printed.Bytes _ -> Stream.of(false);
            case Printed.Picture _, Printed.Probe _ -> Stream.empty();
            case Printed.Text(Template text) -> text.formats().stream().map(_ -> true);
            case Printed.Fields(var fields) -> fields.values().stream().flatMap(TextOps::holes);
        };
    }

    private Printed item(Attribute item) {
        return switch (item) {
            case Attribute.Reference(String name) when name.equals("bytes") -> new Printed.Bytes();
            case Attribute.Reference(String name)
            when Printed.Picture.named(name).isPresent() ->
                Printed.Picture.named(name).orElseThrow();
            case Attribute.Array(var parts) when startsLevels(parts) -> field(item);
            case Attribute.Text _, Attribute.Array _ -> new Printed.Text(template(item, Template::isFormat));
            case Attribute.Unit _, Attribute.Dictionary _ -> field(item);
            default ->
                throw op.error("needs each of its items to be a text, unit for the next operand, or fields in {...}");
        };
    }

    private static boolean startsLevels(List<? extends Attribute> parts) {
        return !parts.isEmpty() && parts.getFirst().equals(new Attribute.Reference("levels"));
    }

    private String notAText() {
        throw op.error("needs strings after @levels");
    }

    private Printed field(Attribute field) {
        return switch (field) {
            case Attribute.Unit _ -> new Printed.Tensor();
            case Attribute.Array(var parts)
            when startsLevels(parts) ->
                new Printed.Labels(Each.map(
                        parts.subList(1, parts.size()),
                        level -> level instanceof Attribute.Text(String text) ? text : notAText()));
            case Attribute.Dictionary(var entries)
            when !entries.isEmpty() ->
                new Printed.Fields(new LinkedHashMap<>(Maps.transformValues(entries, this::field)));
            default -> throw op.error("needs a record to have fields, each a name alone or a record");
        };
    }

    /** What fills the holes stretches to the first operand's shape. */
    private void assertion() {
        Predicate<String> isFormat = format -> format.equals(Template.PLACE) || Template.isFormat(format);
        Complaint complaint = new Complaint(
                template(op.attribute("message", Attribute.class), isFormat),
                template(op.attribute("detail", Attribute.class), isFormat));
        List<String> formats = complaint.headline().plus(complaint.detail()).formats();
        op.requireCounts(1 + formats.size() - Collections.frequency(formats, Template.PLACE), 0);
        List<Tensor> operands = values.tensors(op, op.operands());
        Shape shape = operands.getFirst().shape();
        values.out.add(
                new OpKind.Assert(complaint),
                Each.map(operands, operand -> values.stretching(op, operand, shape)),
                List.of());
    }

    /** A string, or a list in which texts and formats take turns. */
    private Template template(Attribute written, Predicate<String> isFormat) {
        List<? extends Attribute> parts = written instanceof Attribute.Array array ? array.items() : List.of(written);
        List<String> texts = Each.only(Attribute.Text.class, parts.stream())
                .map(Attribute.Text::value)
                .toList();
        if (texts.size() < parts.size() || texts.size() % 2 == 0) {
            throw op.error("needs each text to be a string, or a list such as [\"before\", \".3f\", \"after\"]");
        }
        List<String> formats = IntStream.range(0, texts.size() / 2)
                .mapToObj(hole -> texts.get(2 * hole + 1))
                .toList();
        for (String format : formats) {
            if (!format.equals(Template.EXACT) && !isFormat.test(format)) {
                throw op.error("has the unknown format '" + format + "'");
            }
        }
        return new Template(
                IntStream.rangeClosed(0, formats.size())
                        .mapToObj(i -> texts.get(2 * i))
                        .toList(),
                formats);
    }
}
