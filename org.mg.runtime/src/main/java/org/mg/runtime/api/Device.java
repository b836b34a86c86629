package org.mg.runtime.api;

/** Where defs run. Off the CPU, a library runs one call at a time, and copies its tensors there and back. */
public enum Device {
    /** Native code for this machine, on as many threads as its CPUs, their quota or {@code MG_THREADS} allow. */
    CPU,
    /** The first NVIDIA GPU that the driver shows. */
    CUDA,
    /** The GPU's code, in a slow simulator that needs no GPU. */
    SIMULATOR
}
