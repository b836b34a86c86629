package org.mg.dsl.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/** The header of a .npy file. The runtime's npy_header.c accepts the same files, and refuses with the same words. */
public final class NpyHeader {
    private static final String MAGIC = "\u0093NUMPY";
    private static final String ZIP_MAGIC = "PK\3\4";
    private static final int MAX_HEADER_BYTES = 65535;
    private static final int MAX_RANK = 8;
    private static final long MAX_ELEMENTS = 1L << 40;
    private static final String DAMAGED = "its header is damaged";
    private static final String CUT_SHORT = "it is cut short";

    /** What is left to parse of the header's Python dictionary. */
    private final Matcher rest;

    /** The part in parentheses of the token that was consumed last. */
    private String captured = "";

    private final List<Long> shape = new ArrayList<>();
    private final int length;
    private int elementBytes;

    private NpyHeader(String dictionary, int length) {
        this.length = length;
        rest = Pattern.compile("").matcher(dictionary.replace('"', '\''));
    }

    /** The shape of the array in a file that {@code load} can read. Its elements are not read. */
    public static List<Long> shapeOf(Path path) throws UnreadableFileException {
        return List.copyOf(read(path).shape);
    }

    /** In bytes, from the file's start. */
    public static int lengthOf(Path path) throws UnreadableFileException {
        return read(path).length;
    }

    private static NpyHeader read(Path path) throws UnreadableFileException {
        long fileBytes = TextFiles.sizeOf(path);
        try (InputStream file = Files.newInputStream(path)) {
            return read(file, fileBytes);
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
    }

    /** Of a member of an archive. */
    static List<Long> shapeOf(InputStream file, long fileBytes) throws IOException, UnreadableFileException {
        return List.copyOf(read(file, fileBytes).shape);
    }

    private static NpyHeader read(InputStream file, long fileBytes) throws IOException, UnreadableFileException {
        int lengthBytes = readVersion(file) == 1 ? 2 : 4;
        int length = ByteBuffer.wrap(Arrays.copyOf(readExactly(file, lengthBytes), Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        require(length >= 0 && length <= MAX_HEADER_BYTES, DAMAGED);
        NpyHeader header = new NpyHeader(
                new String(readExactly(file, length), ISO_8859_1), MAGIC.length() + 2 + lengthBytes + length);
        header.parseDictionary();
        header.checkSize(fileBytes - header.length);
        return header;
    }

    private static int readVersion(InputStream file) throws IOException, UnreadableFileException {
        String start = new String(file.readNBytes(MAGIC.length()), ISO_8859_1);
        require(!start.startsWith(ZIP_MAGIC), "it is a .npz archive; give its name that ending");
        require(start.equals(MAGIC), "it is not a .npy file");
        int major = readExactly(file, 2)[0];
        require(major >= 1 && major <= 3, "its .npy version is not 1, 2 or 3");
        return major;
    }

    private static byte[] readExactly(InputStream file, int count) throws IOException, UnreadableFileException {
        byte[] bytes = file.readNBytes(count);
        require(bytes.length == count, CUT_SHORT);
        return bytes;
    }

    private void parseDictionary() throws UnreadableFileException {
        require(consume("\\{"), DAMAGED);
        Set<String> keys = new HashSet<>();
        for (boolean more = true; !consume("}"); more = consume(",")) {
            require(more && consume("'\\s*(descr|shape|fortran_order)\\s*'\\s*:"), DAMAGED);
            String key = captured;
            keys.add(key);
            switch (key) {
                case "descr" -> parseType();
                case "shape" -> parseShape();
                default -> require(consume("True|False"), DAMAGED);
            }
        }
        require(keys.size() == 3, DAMAGED);
    }

    private void parseType() throws UnreadableFileException {
        require(!consume("\\["), "it holds a structured array; save one plain array of numbers");
        require(!consume("'[<>|=]?O"), "it holds Python objects; save it with astype(float)");
        require(!consume("'[<>|=]?c"), "it holds complex numbers; save the real and imaginary parts apart");
        if (!consume("'[<>|=]?(b1|[iu][1248]|f[248])'")) {
            throw new UnreadableFileException(
                    consume("'") ? "its elements are not bool, integers, float16, float32 or float64" : DAMAGED);
        }
        elementBytes = captured.charAt(1) - '0';
    }

    private void parseShape() throws UnreadableFileException {
        require(consume("\\("), DAMAGED);
        shape.clear();
        for (boolean more = true; !consume("\\)"); more = consume(",")) {
            // Python 2 wrote `3L`.
            require(more && consume("(\\d+)L?"), DAMAGED);
            require(shape.size() < MAX_RANK, "its rank is past the limit of " + MAX_RANK);
            shape.add(new BigInteger(captured)
                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                    .longValue());
        }
    }

    private void checkSize(long dataBytes) throws UnreadableFileException {
        // A size of 0 does not excuse the others: strides are still computed from them.
        double extent = shape.stream().mapToDouble(size -> Math.max(size, 1)).reduce(1, (a, b) -> a * b);
        require(extent <= (double) MAX_ELEMENTS, "its shape is past the limit of 2^40 elements");
        require(shape.contains(0L) || extent * elementBytes <= (double) dataBytes, CUT_SHORT);
    }

    private boolean consume(String token) {
        if (!rest.usePattern(Pattern.compile("\\s*(?:" + token + ")")).lookingAt()) {
            return false;
        }
        captured = rest.group(rest.groupCount());
        rest.region(rest.end(), rest.regionEnd());
        return true;
    }

    private static void require(boolean condition, String otherwise) throws UnreadableFileException {
        if (!condition) {
            throw new UnreadableFileException(otherwise);
        }
    }
}
