package org.mg.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.ElementType;
import org.mg.runtime.library.NativeLibrary;

/** Turns the C runtime's {@code mgrt_event}s into calls of an {@link Observer}. */
@SuppressWarnings("EnumOrdinal") // They mirror the C runtime's.
final class Observation {
    private enum Event {
        PROBE,
        PRINT,
        SAVE,
        LOAD,
        LOADED,
        ASSERTION,
        DISPOSAL
    }

    private enum Verdict {
        PROCEED,
        SKIP,
        STOP
    }

    /** The words of an {@code mgrt_item}. */
    private enum Field {
        TEXT,
        DATA,
        RANK,
        SHAPE,
        FIELDS,
        NAME,
        LEVELS,
        TYPE
    }

    private static final List<Event> EVENTS = List.of(Event.values());
    private static final long ITEM_BYTES = (long) Field.values().length * Long.BYTES;
    private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** Copying so few costs less than keeping track of them. It covers the numbers that lie on the stack. */
    private static final long COPIED_AT_ONCE = 64;

    private final Observer observer;
    private final Supplier<String> message;
    private final Arena lifetime;
    private final Map<Long, List<Capture>> borrowed = new HashMap<>();
    private @Nullable Throwable ending;

    /** @param message gives that of the latest failure */
    Observation(Observer observer, Supplier<String> message, Arena lifetime) {
        this.observer = observer;
        this.message = message;
        this.lifetime = lifetime;
    }

    /** Called from C, where an exception would end the process. */
    long tell(long event, long subject, long number) {
        try {
            Event kind = EVENTS.get((int) event);
            boolean proceeds = (ending == null || kind == Event.DISPOSAL) && handle(kind, subject, number);
            return (ending != null ? Verdict.STOP : proceeds ? Verdict.PROCEED : Verdict.SKIP).ordinal();
        } catch (RuntimeException | Error e) {
            ending = e;
            return Verdict.STOP.ordinal();
        }
    }

    /** Throws what the observer threw, if it did. */
    void rethrow() {
        if (ending != null) {
            Throwables.throwIfUnchecked(ending);
        }
    }

    private boolean handle(Event event, long subject, long number) {
        switch (event) {
            case PROBE -> observer.probe((int) word(subject, Field.RANK), captures(subject + ITEM_BYTES, number - 1));
            case PRINT -> {
                return observer.prints();
            }
            case SAVE -> {
                return observer.saves(NativeLibrary.string(subject));
            }
            case LOAD -> {
                Optional<Capture> earlier = observer.recall(text(subject, Field.NAME), text(subject, Field.LEVELS));
                earlier.ifPresent(contents -> supply(contents, subject));
                return earlier.isEmpty();
            }
            case LOADED -> observer.loaded(text(subject, Field.NAME), text(subject, Field.LEVELS), capture(subject));
            case ASSERTION -> {
                return observer.fails(message.get(), captures(subject, number));
            }
            case DISPOSAL ->
                requireNonNullElse(borrowed.remove(subject), List.<Capture>of()).forEach(Capture::detach);
        }
        return true;
    }

    /** Before the program's memory goes. What is still wanted is copied. */
    void detachAll() {
        borrowed.values().forEach(captures -> captures.forEach(Capture::detach));
        borrowed.clear();
    }

    private List<Capture> captures(long items, long count) {
        List<Capture> all = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            all.add(capture(items + i * ITEM_BYTES));
        }
        return all;
    }

    private Capture capture(long item) {
        long[] shape = new long[(int) word(item, Field.RANK)];
        long count = 1;
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = MEMORY.get(JAVA_LONG, word(item, Field.SHAPE) + (long) axis * Long.BYTES);
            count *= shape[axis];
        }
        ElementType element = word(item, Field.TYPE) == Float.BYTES ? ElementType.F32 : ElementType.F64;
        long address = word(item, Field.DATA);
        Capture capture = new Capture(shape, element, MEMORY.asSlice(address, count * element.bytes()));
        if (count <= COPIED_AT_ONCE) {
            capture.detach();
        } else {
            List<Capture> readers = borrowed.computeIfAbsent(address, _ -> new ArrayList<>());
            readers.removeIf(reader -> !reader.isWanted());
            readers.add(capture);
        }
        return capture;
    }

    private void supply(Capture contents, long item) {
        MEMORY.set(JAVA_LONG, place(item, Field.DATA), contents.copyTo(lifetime).address());
        MEMORY.set(
                JAVA_LONG,
                place(item, Field.SHAPE),
                lifetime.allocateFrom(JAVA_LONG, contents.shape()).address());
    }

    private static String text(long item, Field field) {
        return word(item, field) == 0 ? "" : NativeLibrary.string(word(item, field));
    }

    private static long word(long item, Field field) {
        return MEMORY.get(JAVA_LONG, place(item, field));
    }

    private static long place(long item, Field field) {
        return item + (long) field.ordinal() * Long.BYTES;
    }
}
