package org.mg.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.cli.Console;
import org.mg.cli.Mgc;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.gpucheck.Prints;

/** One call of {@code mgc}, made inside this process. */
public record Run(int status, String out, String err) {
    public static final Path CHECKOUT = Path.of(System.getProperty("mg.checkout"));

    public static Run mgc(Object... arguments) {
        return with(Map.of(), false, arguments);
    }

    public static Run of(Outcome outcome) {
        return new Run(outcome.status(), outcome.out(), outcome.err());
    }

    public static Run build(Object... arguments) {
        return mgc(ObjectArrays.concat("build", arguments));
    }

    public static Run with(Map<String, String> settings, boolean onTerminal, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Map<String, String> environment = new HashMap<>(Map.of("MGC_CACHE", System.getenv("MGC_CACHE")));
        environment.putAll(settings);
        Console console = new Console(
                InputStream.nullInputStream(), out, new PrintWriter(err), environment, onTerminal, onTerminal);
        int status = Mgc.run(console, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString());
    }

    /** The command line of mgc in a process of its own. Words that start with {@code -D} or {@code -X} are the JVM's. */
    public static List<String> childCommand(Object... words) {
        Map<Boolean, List<String>> forJvm =
                Stream.of(words).map(String::valueOf).collect(partitioningBy(word -> word.matches("-[DX].*")));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dmg.llvm=" + System.getProperty("mg.llvm"),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(forJvm.get(true));
        command.add(Mgc.class.getName());
        command.addAll(forJvm.get(false));
        return command;
    }

    /** With the folder as its working directory and its temporary one. */
    public static Run inChild(Path folder, Map<String, String> settings, Object... words)
            throws IOException, InterruptedException {
        return of(Outcome.ofProcess(
                folder, settings, childCommand(ObjectArrays.concat("-Djava.io.tmpdir=" + folder, words))));
    }

    /** Runs a file with JSON output and the IR verified. The flags are apart by spaces. */
    public static Run file(Path file, String flags) {
        return mgc(Stream.concat(
                        Stream.of("run", file, "--print", "json", "--debug"),
                        Pattern.compile(" ").splitAsStream(flags).filter(flag -> !flag.isEmpty()))
                .toArray());
    }

    public static Run program(String source, String flags) {
        return file(written(source), flags);
    }

    /** A file with this text. Equal texts get one path, so that messages about them can be compared. */
    public static Path written(String source) {
        try {
            // Another JVM may be running other tests on the same text.
            Path folder = Files.createDirectories(
                    Path.of("target", "programs", "" + ProcessHandle.current().pid()));
            return Files.writeString(folder.resolve(UUID.nameUUIDFromBytes(source.getBytes(UTF_8)) + ".mg"), source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Outcome outcome() {
        return new Outcome(status, out, err);
    }

    public Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** The first line of a failed run-time check's message. Warnings may come before it. */
    public Optional<String> failure() {
        return err.lines().filter(line -> line.startsWith("mg.")).findFirst();
    }

    public JsonArray prints() {
        return Prints.parse(out);
    }

    /** Every printed tensor's elements. */
    public List<double[]> tensors() {
        return prints().asList().stream()
                .flatMap(print -> print.getAsJsonArray().asList().stream())
                .filter(JsonElement::isJsonObject)
                .map(Prints::data)
                .toList();
    }

    /** Numbers agree to 1e-9 of their tensor's largest. */
    public void assertPrints(JsonArray expected) {
        assertThat(Prints.difference(prints(), expected)).isEmpty();
    }

    /** Asserts that the compiled program prints what the interpreter does, under each set of flags. */
    public static void assertAgreesWithReference(String source, String... flagSets) {
        JsonArray expected = program(source, "--device reference").succeeded().prints();
        for (String flags : flagSets) {
            try {
                program(source, flags).succeeded().assertPrints(expected);
            } catch (AssertionError e) {
                throw new AssertionError(written(source) + " with '" + flags + "': " + e.getMessage(), e);
            }
        }
    }

    /** Runs a program on the CPU, the interpreter and the simulator, which must end alike. The file is called {@code p.mg} in messages. */
    public static Run onEveryDevice(String source, String... arguments) {
        Path file = written(source);
        List<Run> runs = Stream.of("cpu", "reference", "sim")
                .map(device -> mgc(Stream.concat(
                                Stream.of("run", file, "--debug", "-O1", "--device", device), Stream.of(arguments))
                        .toArray()))
                .map(run -> new Run(run.status, run.out, run.err.replace(file.toString(), "p.mg")))
                .toList();
        assertThat(runs).containsOnly(runs.getFirst());
        return runs.getFirst();
    }
}
