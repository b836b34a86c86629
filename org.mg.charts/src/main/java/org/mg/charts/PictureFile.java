package org.mg.charts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One picture in a run's feed. The C runtime's {@code feed.c} writes it, and says how. */
public record PictureFile(int number, Path path) {
    private static final Pattern NAME = Pattern.compile("(\\d{1,9})\\.picture");
    private static final String LEVEL_END = "\1";

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Field(String name, List<String> levels, long[] shape, double[] values) {}

    private record Statement(String kind, String title, List<Field> fields) {}

    /** In the order in which the program began them. */
    public static List<PictureFile> in(Path feed) throws IOException {
        try (Stream<Path> files = Files.list(feed)) {
            return files.map(file -> NAME.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .map(name -> new PictureFile(Integer.parseInt(name.group(1)), feed.resolve(name.group())))
                    .sorted(Comparator.comparingInt(PictureFile::number))
                    .toList();
        }
    }

    /** Empty until the first statement is whole. */
    public Optional<Picture> read() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.nativeOrder());
        List<Statement> statements = new ArrayList<>();
        try {
            while (bytes.hasRemaining()) {
                statements.add(statement(bytes));
            }
        } catch (BufferUnderflowException _) {
            // The program is still writing the last one.
        }
        return statements.stream().findFirst().map(first -> switch (first.kind) {
            case "plot" -> lines(statements);
            case "scatter" -> scatter(statements);
            default -> image(first);
        });
    }

    private static Statement statement(ByteBuffer bytes) {
        String kind = text(bytes);
        String title = text(bytes);
        List<Field> fields = new ArrayList<>();
        for (long left = bytes.getLong(); left > 0; left--) {
            String name = text(bytes);
            String levels = text(bytes);
            long[] shape =
                    LongStream.generate(bytes::getLong).limit(bytes.getLong()).toArray();
            long count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
            fields.add(new Field(
                    name,
                    levels.isEmpty() ? List.of() : List.of(levels.split(LEVEL_END)),
                    shape,
                    DoubleStream.generate(bytes::getDouble).limit(count).toArray()));
        }
        return new Statement(kind, title, fields);
    }

    private static String text(ByteBuffer bytes) {
        byte[] text = new byte[Math.toIntExact(bytes.getLong())];
        bytes.get(text);
        return new String(text, UTF_8);
    }

    private static Picture lines(List<Statement> statements) {
        record Points(List<double[]> x, List<double[]> y) {}
        Map<String, Points> byName = new LinkedHashMap<>();
        String across = "";
        for (Statement statement : statements) {
            Field axis = statement.fields.stream()
                    .filter(field -> field.name.equals("x"))
                    .findAny()
                    .orElse(null);
            across = axis == null ? across : axis.name;
            for (Field field : statement.fields) {
                if (!field.name.equals("x")) {
                    Points points =
                            byName.computeIfAbsent(field.name, _ -> new Points(new ArrayList<>(), new ArrayList<>()));
                    points.x.add(axis != null ? axis.values : indices(points.x.size(), field.values.length));
                    points.y.add(field.values);
                }
            }
        }
        return new Picture.Lines(
                statements.getFirst().title,
                across,
                byName.entrySet().stream()
                        .map(named -> new Picture.Series(
                                named.getKey(),
                                joined(named.getValue().x.stream()),
                                joined(named.getValue().y.stream())))
                        .toList());
    }

    private static double[] indices(int first, int count) {
        return IntStream.range(first, first + count).asDoubleStream().toArray();
    }

    private static Picture scatter(List<Statement> statements) {
        List<Field> named = statements.getFirst().fields;
        IntFunction<double[]> column = position -> joined(statements.stream()
                .map(statement -> position < statement.fields.size()
                        ? statement.fields.get(position).values
                        : new double[] {Double.NaN}));
        return new Picture.Scatter(
                statements.getFirst().title,
                named.getFirst().name,
                new Picture.Series(named.get(Math.min(1, named.size() - 1)).name, column.apply(0), column.apply(1)),
                named.stream()
                        .skip(2)
                        .findFirst()
                        .map(field -> new Picture.Shade(field.name, column.apply(2), field.levels)));
    }

    private static Picture image(Statement statement) {
        Field pixels = statement.fields.getFirst();
        long[] shape = pixels.shape;
        return new Picture.Image(
                statement.title,
                (int) shape[0],
                (int) shape[1],
                shape.length > 2 && shape[2] == 3 ? 3 : 1,
                pixels.values);
    }

    private static double[] joined(Stream<double[]> parts) {
        return parts.flatMapToDouble(Arrays::stream).toArray();
    }
}
