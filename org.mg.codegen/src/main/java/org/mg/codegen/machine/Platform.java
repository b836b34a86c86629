package org.mg.codegen.machine;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * An architecture and an operating system. Through LLVM's triple it decides the object format and the calling convention, and by
 * its name the build of the runtime.
 */
public enum Platform {
    X86_64_LINUX("x86_64-unknown-linux-gnu", Os.LINUX, "linux-x86_64"),
    AARCH64_LINUX("aarch64-unknown-linux-gnu", Os.LINUX, "linux-arm64"),
    X86_64_WINDOWS("x86_64-pc-windows-msvc", Os.WINDOWS, "windows-x86_64"),
    AARCH64_MACOS("arm64-apple-macos13", Os.MACOS, "macosx-arm64");

    public enum Os {
        LINUX,
        WINDOWS,
        MACOS;

        public String libraryName(String stem) {
            return switch (this) {
                case LINUX -> "lib" + stem + ".so";
                case WINDOWS -> stem + ".dll";
                case MACOS -> "lib" + stem + ".dylib";
            };
        }

        public String executableName(String stem) {
            return this == WINDOWS ? stem + ".exe" : stem;
        }
    }

    private static final Platform HOST = of(System.getProperties()).orElse(X86_64_LINUX);

    private final String triple;
    private final Os os;
    private final String llvmClassifier;

    Platform(String triple, Os os, String llvmClassifier) {
        this.triple = triple;
        this.os = os;
        this.llvmClassifier = llvmClassifier;
    }

    /** That of the machine with these system properties, if it is one of ours. */
    public static Optional<Platform> of(Properties system) {
        String os = system.getProperty("os.name")
                .toLowerCase(Locale.ROOT)
                .replace("mac os", "macos")
                .replaceFirst(" .*", "");
        String name = system.getProperty("os.arch").replace("amd64", "x86_64") + "-" + os;
        return Stream.of(values())
                .filter(platform -> platform.toString().equals(name))
                .findFirst();
    }

    /** On any other machine, code can still be written and shown for the first. */
    public static Platform host() {
        return HOST;
    }

    public String triple() {
        return triple;
    }

    public Os os() {
        return os;
    }

    /** Of the Maven artifact whose tools run here. */
    public String llvmClassifier() {
        return llvmClassifier;
    }

    public boolean isArm() {
        return name().startsWith("AARCH64");
    }

    /** From the plainest up. */
    public List<Cpu> cpus() {
        return isArm()
                ? List.of(new Cpu(this, "armv8-a", 2, 32, true))
                : List.of(
                        new Cpu(this, "x86-64", 2, 16, false),
                        new Cpu(this, "x86-64-v3", 4, 16, true),
                        new Cpu(this, "x86-64-v4", 8, 32, true));
    }

    /** Assembly that puts a file's bytes among the constants, under the file's name, and a zero byte after them. */
    public String including(String file) {
        String section = switch (os) {
            case LINUX -> ".rodata";
            case WINDOWS -> ".rdata,\\22dr\\22";
            case MACOS -> "__TEXT,__const";
        };
        return Stream.of(
                        ".pushsection " + section,
                        ".p2align 6",
                        (os == Os.MACOS ? "_" : "") + file + ": .incbin \\22" + file + "\\22",
                        ".byte 0",
                        ".popsection")
                .collect(joining("\\0A", "module asm \"", "\""));
    }

    /** Such as {@code aarch64-linux}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replaceFirst("_(?=[a-z])", "-");
    }
}
