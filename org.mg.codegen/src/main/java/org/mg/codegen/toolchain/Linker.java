package org.mg.codegen.toolchain;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.mg.codegen.machine.Platform;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Resources;

/**
 * Links object files for one platform, in their folder. It needs none of that platform's own files: for the system's libraries
 * we have stand-ins, and for the start of an executable code of our own.
 */
public record Linker(Llvm llvm, Platform platform, Path folder) {
    /**
     * Before glibc 2.34 these are three libraries, and a program may have loaded only the first. The stand-ins are empty, so
     * that no symbol is tied to a version of glibc.
     */
    private static final List<String> LINUX_LIBRARIES = List.of("libc.so.6", "libdl.so.2", "libpthread.so.0");

    private static final List<String> WINDOWS_LIBRARIES = List.of("kernel32.lib", "ntdll.lib", "ucrtbase.lib");
    private static final List<String> MACOS_LIBRARIES = List.of("libSystem.tbd");

    private static final String ELF = "-flavor gnu --gc-sections --threads=1";
    private static final String PE = "-flavor link -nodefaultlib -opt:ref -Brepro -threads:1";
    private static final String MACH_O =
            "-flavor darwin -arch arm64 -platform_version macos 13 13 -dead_strip --threads=1";
    /** What a library depends on besides its source and the runtime. */
    static final String RECIPE = ELF + PE + MACH_O;

    /** One of the files that native.xml builds. */
    static byte[] runtimeFile(Platform platform, String name) {
        return Resources.bytes(Linker.class, platform + "/" + name);
    }

    /** On Windows, an import library of the same stem is left beside it. */
    public Path library(List<Path> objects, List<String> entries, boolean exportsRuntime, String stem)
            throws IOException {
        List<String> exports = Each.concat(entries, exportsRuntime ? List.of("mgrt_*") : List.of());
        String name = platform.os().libraryName(stem);
        return switch (platform.os()) {
            case LINUX -> {
                Files.writeString(
                        folder.resolve("exports"),
                        exports.stream().map(each -> each + "; ").collect(joining("", "{ global: ", "local: *; };")));
                yield link(ELF + " -shared -Bsymbolic --version-script exports", List.of(), objects, name);
            }
            case WINDOWS -> {
                // The runtime marks its own exports.
                Files.write(folder.resolve("exports.def"), Each.concat(List.of("EXPORTS"), entries));
                yield link(PE + " -dll -noentry -def:exports.def", List.of(), objects, name);
            }
            case MACOS -> {
                Files.write(folder.resolve("exports"), Each.map(exports, each -> "_" + each));
                yield link(
                        MACH_O + " -dylib -exported_symbols_list exports",
                        List.of("-install_name", "@rpath/" + name),
                        objects,
                        name);
            }
        };
    }

    Path executable(List<Path> objects) throws IOException {
        return switch (platform.os()) {
            case LINUX -> {
                // As a library that can also be started, so that the C library's functions may stay undefined.
                Files.writeString(folder.resolve("exports"), "{ local: *; };");
                yield link(
                        ELF + " -shared -Bsymbolic --version-script exports --entry _start",
                        List.of(),
                        withStart(objects),
                        "executable");
            }
            case WINDOWS ->
                link(
                        PE + " -entry:_start -subsystem:console -stack:8388608 -noimplib",
                        List.of(),
                        withStart(objects),
                        "executable.exe");
            case MACOS -> link(MACH_O + " -exported_symbol _main", List.of(), objects, "executable");
        };
    }

    private List<Path> withStart(List<Path> objects) throws IOException {
        return Each.concat(objects, List.of(Files.write(folder.resolve("start.o"), runtimeFile(platform, "start.o"))));
    }

    /** One object file, of what the entries use, whose only global symbols they are. So its runtime is its own. Only ELF has that. */
    byte[] object(List<Path> objects, List<String> entries) {
        List<String> arguments = new ArrayList<>(words(ELF + " --relocatable -o -"));
        entries.forEach(entry -> arguments.add("--undefined=" + entry));
        objects.forEach(object -> arguments.add(object.getFileName().toString()));
        return ElfObject.exportingOnly(Set.copyOf(entries), llvm.in(folder).lld(arguments));
    }

    private Path link(String flags, List<String> more, List<Path> objects, String result) throws IOException {
        List<String> arguments = new ArrayList<>(Each.concat(words(flags), more));
        objects.forEach(object -> arguments.add(object.getFileName().toString()));
        Path standIns = Files.createDirectories(folder.resolve("system"));
        for (String name : switch (platform.os()) {
            case LINUX -> LINUX_LIBRARIES;
            case WINDOWS -> WINDOWS_LIBRARIES;
            case MACOS -> MACOS_LIBRARIES;
        }) {
            Files.write(standIns.resolve(name), runtimeFile(platform, name));
            arguments.add("system/" + name);
        }
        arguments.addAll(
                switch (platform.os()) {
                    case LINUX -> List.of("-o", "-");
                    case WINDOWS -> List.of("-out:" + result);
                    case MACOS -> List.of("-o", "./" + result);
                });
        byte[] output = llvm.in(folder).lld(arguments);
        // Where it lets us, we write the result ourselves, since lld crashes on a full disk.
        return platform.os() == Platform.Os.LINUX
                ? Files.write(folder.resolve(result), output)
                : folder.resolve(result);
    }

    private static List<String> words(String flags) {
        return Splitter.on(' ').splitToList(flags);
    }
}
