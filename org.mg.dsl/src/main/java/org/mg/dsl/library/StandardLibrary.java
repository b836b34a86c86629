package org.mg.dsl.library;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Resources;

/** Finds the library's source files. */
public final class StandardLibrary {
    /** As an import names them. */
    public static final List<String> MODULES = List.of("std/nn", "std/optim", "std/ode");

    private static final String PRELUDE = "prelude/";
    private static final Map<String, SourceFile> READ = new ConcurrentHashMap<>();

    private StandardLibrary() {}

    public static Optional<SourceFile> module(String name) {
        return MODULES.contains(name) ? Optional.of(source(name)) : Optional.empty();
    }

    /** The module that has a public def of this name. */
    public static Optional<String> moduleWith(String function) {
        return MODULES.stream()
                .filter(name -> functionsIn(source(name)).anyMatch(function::equals))
                .findFirst();
    }

    public static SourceFile prelude(String topic) {
        return source(PRELUDE + topic);
    }

    private static SourceFile source(String name) {
        return READ.computeIfAbsent(
                name + ".mg",
                file -> SourceFile.unsaved(file, Path.of(""), Resources.text(StandardLibrary.class, file)));
    }

    public static boolean holds(SourceFile file) {
        return file.equals(READ.get(file.name()));
    }

    public static boolean isPrelude(SourceFile file) {
        return file.name().startsWith(PRELUDE) && holds(file);
    }

    /** In the library, a def whose name starts with an underscore belongs to its file alone. */
    public static boolean isPrivate(String function) {
        return function.startsWith("_");
    }

    /** The public defs of one of the library's files, found without parsing it. */
    public static Stream<String> functionsIn(SourceFile file) {
        return file.text()
                .lines()
                .filter(line -> line.startsWith("def "))
                .map(line -> line.substring("def ".length(), line.indexOf('(')))
                .filter(name -> !isPrivate(name))
                .distinct();
    }
}
