package org.mg.codegen.machine;

/** The levels of this machine's platform, which the tests take to be x86-64. */
public final class Cpus {
    public static final Cpu PORTABLE = Platform.X86_64_LINUX.cpus().get(0);
    public static final Cpu AVX2 = Platform.X86_64_LINUX.cpus().get(1);
    public static final Cpu AVX512 = Platform.X86_64_LINUX.cpus().get(2);
    public static final Cpu NEON = Platform.AARCH64_LINUX.cpus().getFirst();

    private Cpus() {}
}
