package org.mg.codegen.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.mg.codegen.backend.host.HostProgram;
import org.mg.codegen.machine.Cpu;

/**
 * The PTX that a GPU program carries. It is made only when the program is not in the cache.
 *
 * @param origin all that the text depends on
 */
public record EmbeddedPtx(String origin, Supplier<String> text) {
    /** An object file that defines {@link HostProgram#PTX}. */
    byte[] compile(Llvm llvm, Cpu cpu, Path folder) throws IOException {
        Files.writeString(folder.resolve("kernels.ptx"), text.get());
        String ir = """
                %s
                @kernels.ptx = external hidden constant i8
                define hidden ptr @%s() { ret ptr @kernels.ptx }
                """.formatted(cpu.platform().including("kernels.ptx"), HostProgram.PTX);
        return llvm.in(folder).compile(ir, cpu, 0, Llvm.Product.OBJECT);
    }
}
