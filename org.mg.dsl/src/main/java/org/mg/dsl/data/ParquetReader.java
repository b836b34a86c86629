package org.mg.dsl.data;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.SchemaNode;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.data.table.ColumnDraft;
import org.mg.dsl.data.table.Table;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.Each;

/** Reads a Parquet file as a table. */
final class ParquetReader {
    private static final double SECONDS_IN_A_DAY = 86_400;

    /** What pandas calls an index that has no name. */
    private static final Pattern ROW_LABELS = Pattern.compile("__index_level_\\d+__");

    /** Hardwood's notes on its own speed would go to standard error. A logger that nobody holds forgets its level. */
    private static final Logger LOG = Logger.getLogger("dev.hardwood");

    static {
        LOG.setLevel(Level.OFF);
    }

    /** Hardwood's own maps the file, and so crashes the JVM if another program rewrites it meanwhile. */
    private record Copying(Path path, FileChannel channel) implements InputFile {
        @Override
        public void open() {}

        @Override
        public ByteBuffer readRange(long offset, int length) throws IOException {
            // At a damaged page, Hardwood asks for no bytes for ever.
            if (length <= 0 || length > channel.size() - offset) {
                throw new EOFException("it is cut short");
            }
            ByteBuffer range = ByteBuffer.allocate(length);
            while (range.hasRemaining()) {
                if (channel.read(range, offset + range.position()) < 0) {
                    throw new EOFException("it is cut short");
                }
            }
            return range.flip();
        }

        @Override
        public long length() throws IOException {
            return channel.size();
        }

        @Override
        public String name() {
            return path.getFileName().toString();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    private final ColumnDraft draft;
    private final int field;
    private final boolean isUnsigned;
    private Column.Kind kind = Column.Kind.NUMBER;

    /** Why the column is no number, if it is none. */
    private String objection = "";

    private ParquetReader(String name, int field, SchemaNode node) {
        this.draft = new ColumnDraft(name);
        this.field = field;
        this.isUnsigned = node instanceof SchemaNode.PrimitiveNode leaf
                && leaf.logicalType() instanceof LogicalType.IntType whole
                && !whole.isSigned();
    }

    /** Writes the values into a file that exists. */
    static Table read(Path path, ValueFile.Target values) throws IOException, UnreadableFileException {
        try {
            Set<Integer> texts = new HashSet<>();
            Optional<Table> table = Optional.empty();
            while (table.isEmpty()) {
                table = pass(path, values, texts);
            }
            return table.get();
        } catch (CancellationException interrupted) {
            throw interrupted;
        } catch (RuntimeException | LinkageError e) {
            throw new UnreadableFileException("it is damaged, or is no Parquet file that can be read here ("
                    + Throwables.getRootCause(e).getMessage() + ")");
        }
    }

    /** Nothing if a column turned out to be text after it had given numbers. The next pass knows that from the start. */
    private static Optional<Table> pass(Path path, ValueFile.Target values, Set<Integer> texts)
            throws IOException, UnreadableFileException {
        try (InputFile input = new Copying(path, FileChannel.open(path));
                ParquetFileReader file = ParquetFileReader.open(input);
                ValueFile out = new ValueFile(values)) {
            List<SchemaNode> fields = file.getFileSchema().getRootNode().children();
            List<Integer> kept = Each.positions(
                    fields, node -> !ROW_LABELS.matcher(node.name()).matches());
            if (kept.isEmpty()) {
                throw new UnreadableFileException("it has no columns");
            } else if ((double) file.getFileMetaData().numRows() * kept.size() * Double.BYTES
                    > (double) ValueFile.MAX_BYTES) {
                throw ValueFile.tooLarge();
            }
            Iterator<String> names = Table.distinctNames(Each.map(
                            kept, field -> Column.spelled(fields.get(field).name())))
                    .iterator();
            List<ParquetReader> columns =
                    Each.map(kept, field -> new ParquetReader(names.next(), field, fields.get(field)));
            int textsBefore = texts.size();
            long rows = 0;
            try (RowReader row = file.rowReader()) {
                for (; row.hasNext(); rows++) {
                    row.next();
                    for (ParquetReader column : columns) {
                        out.add(column.cell(row, rows + 1, texts));
                    }
                }
            }
            if (texts.size() > textsBefore) {
                return Optional.empty();
            }
            List<ColumnDraft.Finished> finished = Each.map(
                    columns,
                    column -> column.objection.isEmpty()
                            ? column.draft.as(column.kind)
                            : column.draft.fromTexts(column.objection));
            out.translate(Each.map(finished, ColumnDraft.Finished::meanings));
            List<Column> result = Each.map(finished, ColumnDraft.Finished::column);
            String objection = result.stream()
                    .filter(column -> column.kind() != Column.Kind.NUMBER)
                    .findFirst()
                    .map(column -> "its column '" + column.name() + "' does not hold numbers")
                    .orElse("");
            return Optional.of(new Table(
                    rows, result, kept.size() < fields.size() ? List.of(Table.ROW_LABELS) : List.of(), objection));
        }
    }

    private double cell(RowReader row, long number, Set<Integer> texts) {
        Object value = row.isNull(field) ? null : exact(row.getValue(field));
        if (number <= Column.CELLS_SHOWN) {
            draft.show(value == null ? "" : value.toString());
        }
        double result = switch (value) {
            case null -> Double.NaN;
            case Boolean truth -> of(Column.Kind.TRUTH, truth ? 1 : 0);
            case LocalDate date -> of(Column.Kind.DATE, (double) date.toEpochDay());
            case LocalDateTime time -> days(time.toInstant(ZoneOffset.UTC));
            case Instant time -> days(time);
            case Number any
            when texts.contains(field) ->
                text(
                        any.toString(),
                        number,
                        isRounded(any) ? "is an integer past 2^53 that f64 cannot hold exactly" : "");
            case Number any
            when isRounded(any) -> {
                texts.add(field);
                yield 0;
            }
            case Number any -> any.doubleValue();
            case String text -> text(text, number, "is stored as text");
            default -> text("?", number, "stands for a value that is no number, date or text");
        };
        return Double.isNaN(result) ? draft.missing() : result;
    }

    /** Java's integers have a sign, whatever the file says. */
    private Object exact(Object value) {
        return switch (value) {
            case Integer whole when isUnsigned -> Integer.toUnsignedLong(whole);
            case Long whole when isUnsigned -> new BigDecimal(Long.toUnsignedString(whole));
            default -> value;
        };
    }

    private static boolean isRounded(Number value) {
        boolean isWhole = value instanceof Long || (value instanceof BigDecimal decimal && decimal.scale() <= 0);
        return isWhole
                && Math.abs(value.doubleValue()) >= 0x1p53
                && new BigDecimal(value.doubleValue()).compareTo(new BigDecimal(value.toString())) != 0;
    }

    private double of(Column.Kind found, double value) {
        kind = found;
        return value;
    }

    private double days(Instant time) {
        return of(Column.Kind.DATE, ((double) time.getEpochSecond() + time.getNano() / 1e9) / SECONDS_IN_A_DAY);
    }

    private double text(String text, long number, String fault) {
        if (objection.isEmpty() && !fault.isEmpty()) {
            objection = "row " + number + ": '" + Ascii.truncate(text, 40, "...") + "' " + fault;
        }
        return draft.text(text, number);
    }
}
