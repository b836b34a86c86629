package org.mg.tests.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.google.common.base.Throwables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a reader damaged files, and shrinks those that it fails on. After a hang or a crash, the file holds the input. */
record Fuzzer(Path file, Reader reader) {
    private static final int MAX_SHRINKING_RUNS = 400;
    private static final Duration HANG = Duration.ofMinutes(2);

    interface Reader {
        /** Gives a word for how far the file got, and throws if the product is at fault. */
        String read(Path file) throws Exception;
    }

    /**
     * Gives the count of each outcome.
     *
     * @param quickCount the number of files, unless {@code mg.fuzz.seconds} is set
     * @param share the part of those seconds that is this reader's
     */
    Multiset<String> run(List<String> samples, int quickCount, double share) throws IOException {
        Long seconds = Long.getLong("mg.fuzz.seconds");
        long first = Long.getLong("mg.fuzz.seed", 0);
        long start = System.nanoTime();
        Mutator mutator = new Mutator(samples);
        Multiset<String> outcomes = TreeMultiset.create();
        Map<String, String> faults = new HashMap<>();
        for (long i = 0; seconds == null ? i < quickCount : System.nanoTime() - start < seconds * share * 1e9; i++) {
            String input = mutator.mutant(first + i);
            Optional<Throwable> fault = attempt(input, outcomes);
            if (fault.isPresent() && !faults.containsKey(kind(fault.get()))) {
                faults.put(kind(fault.get()), report(first + i, input, kind(fault.get())));
            }
        }
        if (seconds != null) {
            System.err.println(file.getFileName() + ": " + outcomes.size() + " files, " + outcomes);
        }
        assertThat(faults.values()).isEmpty();
        return outcomes;
    }

    private Optional<Throwable> attempt(String input, Multiset<String> outcomes) throws IOException {
        Files.writeString(file, input, ISO_8859_1);
        return assertTimeoutPreemptively(HANG, () -> read(outcomes), () -> "the reader hangs on " + file);
    }

    private Optional<Throwable> read(Multiset<String> outcomes) {
        try {
            outcomes.add(reader.read(file));
            return Optional.empty();
        } catch (Exception | AssertionError | VirtualMachineError fault) {
            outcomes.add("fault");
            return Optional.of(fault);
        }
    }

    /** Alike for the failures that one fault gives. */
    private static String kind(Throwable fault) {
        return Throwables.getStackTraceAsString(fault)
                .lines()
                .filter(line -> line.contains("at org.mg."))
                .findFirst()
                .orElse(fault.getClass().getName());
    }

    private String report(long seed, String input, String kind) throws IOException {
        String small = shrunk(input, kind);
        Path kept = Files.createDirectories(Path.of("target", "fuzz")).resolve(seed + "-" + file.getFileName());
        Files.writeString(kept, small, ISO_8859_1);
        return kept.toAbsolutePath() + ": "
                + attempt(small, TreeMultiset.create()).map(Throwable::toString).orElse("") + kind;
    }

    /** Cuts out ever shorter stretches of tokens, as long as the fault stays. */
    private String shrunk(String input, String kind) throws IOException {
        List<String> tokens = Mutator.tokens(input);
        int runs = 0;
        for (int length = tokens.size() / 2; length > 0; length /= 2) {
            for (int end = tokens.size(); end >= length && runs++ < MAX_SHRINKING_RUNS; end -= length) {
                List<String> cut = new ArrayList<>(tokens);
                cut.subList(end - length, end).clear();
                if (attempt(String.join("", cut), TreeMultiset.create())
                        .map(Fuzzer::kind)
                        .equals(Optional.of(kind))) {
                    tokens = cut;
                }
            }
        }
        return String.join("", tokens);
    }
}
