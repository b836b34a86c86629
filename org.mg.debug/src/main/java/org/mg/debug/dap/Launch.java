package org.mg.debug.dap;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.mg.debug.run.Refusal;
import org.mg.dsl.util.Each;

/**
 * The arguments of a launch request.
 *
 * @param test the line of a test to run in place of the top level
 * @param feed a folder for the data of the program's pictures
 */
record Launch(
        Path program,
        List<String> arguments,
        OptionalInt test,
        Optional<Path> feed,
        boolean stopsAtEntry,
        boolean debugs) {
    static Launch of(Map<String, Object> given) {
        if (!(given.get("program") instanceof String program)) {
            throw new Refusal("a launch needs a \"program\": the path of a .mg file");
        } else if (!(given.getOrDefault("args", List.of()) instanceof List<?> arguments)) {
            throw new Refusal("a launch's \"args\" is a list, such as [\"rate=0.1\"]");
        } else {
            return new Launch(
                    Path.of(given.get("cwd") instanceof String folder ? folder : "")
                            .resolve(program)
                            .toAbsolutePath(),
                    Each.map(arguments, String::valueOf),
                    given.get("test") instanceof Number line ? OptionalInt.of(line.intValue()) : OptionalInt.empty(),
                    given.get("feed") instanceof String feed ? Optional.of(Path.of(feed)) : Optional.empty(),
                    Boolean.TRUE.equals(given.get("stopOnEntry")),
                    !Boolean.TRUE.equals(given.get("noDebug")));
        }
    }
}
