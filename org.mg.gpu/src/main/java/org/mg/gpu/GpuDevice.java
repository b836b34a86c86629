package org.mg.gpu;

import java.lang.foreign.MemorySegment;

/**
 * A GPU with one stream: calls take effect in the order in which they are made. Every method may throw a
 * {@link DeviceException}. Any thread may call, but only one at a time.
 */
public interface GpuDevice extends AutoCloseable {
    /** A PTX module, which stays loaded until the device is closed. */
    interface LoadedModule {
        Kernel kernel(String name);
    }

    interface Kernel {
        /**
         * Starts the kernel. Its fault may surface only in a later call.
         *
         * @param parameters CUDA's {@code void **}: native memory with one pointer to each parameter's value. The
         *     segment's length is ignored, so a pointer from an upcall serves as it is.
         */
        void launch(Dim3 grid, Dim3 block, MemorySegment parameters);
    }

    /** The number in the architecture's name: 80 for {@code sm_80}. */
    int computeCapability();

    /** Whether it reports faulty accesses to memory, some of which a pool of allocations would hide. */
    default boolean checksMemory() {
        return false;
    }

    /** The address of uninitialised memory, aligned to 256 bytes; 0 for no bytes. */
    long allocate(long bytes);

    /** Does nothing for the address 0. */
    void free(long address);

    void copyToDevice(long destination, MemorySegment source);

    /** Waits for the kernels launched so far, and fills all of {@code destination}. */
    void copyFromDevice(MemorySegment destination, long source);

    void copyWithinDevice(long destination, long source, long bytes);

    LoadedModule load(String ptx);

    /** Waits for the kernels launched so far, so that their faults surface. */
    void synchronize();

    /** Releases all memory and modules. */
    @Override
    void close();
}
