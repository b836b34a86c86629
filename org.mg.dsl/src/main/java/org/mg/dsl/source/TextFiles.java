package org.mg.dsl.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.mg.dsl.util.AtomicFiles;

/** Reads users' text files, in the encodings that editors save. */
public final class TextFiles {
    public static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** So much of a file shows whether it is text. */
    private static final int SAMPLE = 4096;

    private TextFiles() {}

    public static String read(Path path, int maxBytes) throws UnreadableFileException {
        checkSize(sizeOf(path), maxBytes);
        try {
            return decode(Files.readAllBytes(path));
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
    }

    public static String read(InputStream stream, int maxBytes) throws IOException, UnreadableFileException {
        byte[] bytes = stream.readNBytes(maxBytes + 1);
        checkSize(bytes.length, maxBytes);
        return decode(bytes);
    }

    private static void checkSize(long bytes, int maxBytes) throws UnreadableFileException {
        if (bytes > maxBytes) {
            throw new UnreadableFileException("it is larger than the limit of " + (maxBytes >> 20) + " MiB");
        }
    }

    /** The size of a regular file. Anything else is refused: a pipe or a device could block for ever. */
    public static long sizeOf(Path path) throws UnreadableFileException {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            if (!file.isRegularFile()) {
                throw new UnreadableFileException(file.isDirectory() ? "it is a folder" : "it is not a regular file");
            }
            return file.size();
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
    }

    /**
     * UTF-8, or UTF-16 with a byte order mark, which is dropped. Bytes that are not UTF-8 are taken for
     * Windows-1252, so that an accent in a comment or a header does not stop anyone.
     */
    public static String decode(byte[] bytes) throws UnreadableFileException {
        Encoding encoding = Encoding.of(bytes);
        String text = new String(bytes, encoding.markBytes, bytes.length - encoding.markBytes, encoding.charset);
        if (text.indexOf('\0') >= 0 || mostlyUnprintable(text)) {
            throw new UnreadableFileException(
                    looksLikeUtf16(bytes)
                            ? "it looks like UTF-16 without a byte order mark; save it as UTF-8"
                            : "it is a binary file, not text");
        }
        return text;
    }

    /**
     * The same for a text of any length. Without a byte order mark it is taken to be in the charset, and a byte that is not
     * valid UTF-8 ends in a {@link java.nio.charset.MalformedInputException}.
     */
    public static Reader reader(InputStream stream, Charset unmarked) throws IOException, UnreadableFileException {
        byte[] start = stream.readNBytes(SAMPLE);
        decode(start);
        Encoding encoding = Encoding.of(start);
        InputStream bytes =
                new SequenceInputStream(new ByteArrayInputStream(start, encoding.markBytes, start.length), stream);
        CharsetDecoder decoder = (encoding.markBytes == 2 ? encoding.charset : unmarked)
                .newDecoder()
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        return new InputStreamReader(bytes, decoder);
    }

    /** Replaces a file's text atomically. Its encoding and its byte order mark stay. */
    public static void replace(Path path, String oldText, String text) throws IOException {
        byte[] old = Files.readAllBytes(path);
        Encoding encoding = Encoding.of(old);
        int mark = encoding.markBytes;
        if (!oldText.equals(new String(old, mark, old.length - mark, encoding.charset))) {
            throw new IOException("it has changed since it was read");
        }
        if (!Arrays.equals(old, encoding.encode(old, oldText))) {
            throw new IOException("some of its bytes are not " + encoding.charset + " text, and would be lost");
        }
        if (!Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        AtomicFiles.write(path, encoding.encode(old, text));
    }

    private record Encoding(Charset charset, int markBytes) {
        static Encoding of(byte[] bytes) {
            if (startsWith(bytes, 0xFF, 0xFE) || startsWith(bytes, 0xFE, 0xFF)) {
                return new Encoding(startsWith(bytes, 0xFF) ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE, 2);
            }
            return new Encoding(
                    Utf8.isWellFormed(bytes) ? UTF_8 : WINDOWS_1252, startsWith(bytes, 0xEF, 0xBB, 0xBF) ? 3 : 0);
        }

        byte[] encode(byte[] withMark, String text) {
            return Bytes.concat(Arrays.copyOf(withMark, markBytes), text.getBytes(charset));
        }
    }

    private static boolean mostlyUnprintable(String text) {
        int sample = Math.min(text.length(), SAMPLE);
        long controls = text.chars()
                .limit(sample)
                .filter(c -> c < '\t' || (c > '\r' && c < ' '))
                .count();
        return controls > 1 && controls * 20 > sample;
    }

    private static boolean looksLikeUtf16(byte[] bytes) {
        return bytes.length >= 8
                && IntStream.range(0, 2)
                        .anyMatch(parity -> IntStream.range(0, 8).allMatch(i -> (bytes[i] == 0) == (i % 2 == parity)));
    }

    private static boolean startsWith(byte[] bytes, int... prefix) {
        return bytes.length >= prefix.length
                && IntStream.range(0, prefix.length).allMatch(i -> bytes[i] == (byte) prefix[i]);
    }
}
