package org.mg.codegen.ir;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map for most of a function's tensors, which may be millions. Their serials are close together, so it keeps pages of
 * values, in a tenth of the memory that a hash map would take.
 */
public final class TensorTable<V> {
    private static final int PAGE = 128;

    private final Map<Long, @Nullable V[]> pages = new HashMap<>();
    private long latestNumber = -1;
    private @Nullable V @Nullable [] latest;

    public @Nullable V get(Tensor tensor) {
        @Nullable V[] page = page(tensor);
        return page == null ? null : page[slot(tensor)];
    }

    public boolean has(Tensor tensor) {
        return get(tensor) != null;
    }

    /** Gives the value that it replaces. */
    @SuppressWarnings("unchecked")
    public @Nullable V put(Tensor tensor, @Nullable V value) {
        @Nullable V[] page = page(tensor);
        if (page == null) {
            page = (@Nullable V[]) new Object[PAGE];
            pages.put(latestNumber, page);
            latest = page;
        }
        V old = page[slot(tensor)];
        page[slot(tensor)] = value;
        return old;
    }

    private @Nullable V @Nullable [] page(Tensor tensor) {
        long number = tensor.serial() / PAGE;
        if (number != latestNumber) {
            latestNumber = number;
            latest = pages.get(number);
        }
        return latest;
    }

    private static int slot(Tensor tensor) {
        return (int) (tensor.serial() % PAGE);
    }
}
