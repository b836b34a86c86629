package org.mg.runtime;

import java.lang.foreign.MemorySegment;

/** A dense, row-major tensor in memory of any kind. Nobody changes its shape. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Buffer(long[] shape, MemorySegment data) {}
