package org.mg.codegen.loops;

import com.google.common.primitives.ImmutableLongArray;
import java.util.List;

/** Read-only memory. */
public sealed interface Data {
    /** UTF-8 with a zero at the end. */
    record Text(String text) implements Data {}

    record Words(ImmutableLongArray words) implements Data {}

    record Addresses(List<String> routines) implements Data {}
}
