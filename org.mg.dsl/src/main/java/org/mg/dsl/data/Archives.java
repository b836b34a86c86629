package org.mg.dsl.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.annotations.SerializedName;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.Each;

/** The names and the shapes of the tensors in a .npz or a .safetensors file. The runtime's archive.c reads their elements. */
public final class Archives {
    private static final int MAX_HEADER_BYTES = 100 << 20;

    /** Deflate cannot do better. */
    private static final int MAX_PACKING = 1032;

    private static final String DAMAGED = "its header is damaged";
    private static final Map<String, Integer> ELEMENT_BYTES = ImmutableMap.<String, Integer>builder()
            .put("BOOL", 1)
            .put("U8", 1)
            .put("I8", 1)
            .put("U16", 2)
            .put("I16", 2)
            .put("F16", 2)
            .put("BF16", 2)
            .put("U32", 4)
            .put("I32", 4)
            .put("F32", 4)
            .put("U64", 8)
            .put("I64", 8)
            .put("F64", 8)
            .buildOrThrow();

    private Archives() {}

    /** In the order of the file. */
    public static SequencedMap<String, List<Long>> contents(Path path) throws UnreadableFileException {
        long size = TextFiles.sizeOf(path);
        try {
            SequencedMap<String, List<Long>> shapes =
                    Format.of(path.toString()) == Format.NPZ ? npz(path) : safetensors(path, size);
            require(!shapes.isEmpty(), "it holds no tensors");
            double elements =
                    shapes.values().stream().mapToDouble(Archives::elements).sum();
            if (elements * Double.BYTES > (double) ValueFile.MAX_BYTES) {
                throw ValueFile.tooLarge();
            }
            return shapes;
        } catch (ZipException | EOFException | IllegalArgumentException _) {
            throw new UnreadableFileException("it is damaged or cut short, or is no .npz archive");
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
    }

    private static double elements(List<Long> shape) {
        return shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
    }

    private static SequencedMap<String, List<Long>> npz(Path path) throws IOException, UnreadableFileException {
        SequencedMap<String, List<Long>> shapes = new LinkedHashMap<>();
        try (ZipFile archive = new ZipFile(path.toFile())) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                String name = entry.getName().replaceFirst("\\.npy$", "");
                try (InputStream member = archive.getInputStream(entry)) {
                    require(!name.equals(entry.getName()), "it is not a .npy file");
                    require(entry.getSize() / MAX_PACKING <= entry.getCompressedSize(), "it is damaged");
                    require(shapes.put(name, NpyHeader.shapeOf(member, entry.getSize())) == null, "it is there twice");
                } catch (UnreadableFileException e) {
                    throw new UnreadableFileException("in '" + name + "': " + e.reason());
                }
            }
        }
        return shapes;
    }

    private static SequencedMap<String, List<Long>> safetensors(Path path, long size)
            throws IOException, UnreadableFileException {
        require(size >= Long.BYTES, "it is cut short");
        try (InputStream file = Files.newInputStream(path)) {
            long length = ByteBuffer.wrap(file.readNBytes(Long.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong();
            require(length >= 2 && length <= MAX_HEADER_BYTES, "it is not a .safetensors file");
            require(length <= size - Long.BYTES, "it is cut short");
            SequencedMap<String, List<Long>> shapes = new LinkedHashMap<>();
            JsonObject header = JsonParser.parseString(new String(file.readNBytes((int) length), UTF_8))
                    .getAsJsonObject();
            header.remove("__metadata__");
            for (String name : header.keySet()) {
                shapes.put(
                        name,
                        shape(name, new Gson().fromJson(header.get(name), Entry.class), size - Long.BYTES - length));
            }
            return shapes;
        } catch (JsonParseException | IllegalStateException _) {
            throw new UnreadableFileException(DAMAGED);
        }
    }

    private record Entry(
            @Nullable String dtype,
            @Nullable List<Long> shape,
            @SerializedName("data_offsets") @Nullable List<Long> offsets) {}

    private static List<Long> shape(String name, @Nullable Entry entry, long dataBytes) throws UnreadableFileException {
        if (entry == null
                || entry.dtype == null
                || entry.shape == null
                || entry.offsets == null
                || entry.offsets.size() != 2
                || Stream.concat(entry.shape.stream(), entry.offsets.stream())
                        .anyMatch(number -> number == null || number < 0)) {
            throw new UnreadableFileException(DAMAGED);
        }
        String where = "in '" + name + "': ";
        int bytes = ELEMENT_BYTES.getOrDefault(entry.dtype, 0);
        require(
                bytes > 0,
                where + "its elements are " + Ascii.truncate(entry.dtype, 20, "...")
                        + ", which cannot be read; save it as float32");
        require(entry.shape.size() <= Shape.MAX_RANK, where + "its rank is past the limit of " + Shape.MAX_RANK);
        require(
                elements(Each.map(entry.shape, size -> Math.max(size, 1))) <= (double) Dim.MAX,
                where + "its shape is past the limit of 2^40 elements");
        require(((long) elements(entry.shape)) * bytes == entry.offsets.get(1) - entry.offsets.get(0), DAMAGED);
        require(entry.offsets.get(1) <= dataBytes, "it is cut short");
        return entry.shape;
    }

    private static void require(boolean condition, String otherwise) throws UnreadableFileException {
        if (!condition) {
            throw new UnreadableFileException(otherwise);
        }
    }
}
