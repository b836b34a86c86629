package org.mg.codegen.backend.host;

import com.google.common.primitives.ImmutableLongArray;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Data;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.source.Span;

/**
 * Collects consecutive kernel launches. A few become plain calls; many become a table that the runtime loops over,
 * which is quicker to compile.
 */
final class Launches {
    private static final int MIN_TABLE = 48;
    private static final int SHARED_ARRAY_WORDS = 32;

    private record Pending(String kernel, List<Word> arguments, Span span) {}

    private final Unit unit;
    private final Code code;
    private final Val context;
    private final Val sharedArray;
    private final List<Pending> pending = new ArrayList<>();

    Launches(Unit unit, Code code, Val context) {
        this.unit = unit;
        this.code = code;
        this.context = context;
        this.sharedArray = code.stack(SHARED_ARRAY_WORDS);
    }

    void add(String kernel, List<Word> arguments, Span span) {
        pending.add(new Pending(kernel, arguments, span));
    }

    /** Emits the launches so far. Anything that must happen after them calls this first. */
    void flush() {
        // They come from earlier ops, so the traceback of the current one is not theirs.
        code.failingThrough(() -> {}, () -> {
            if (pending.size() >= MIN_TABLE) {
                table();
            } else {
                pending.forEach(launch -> code.from(launch.span, () -> call(launch)));
            }
        });
        pending.clear();
    }

    private void call(Pending launch) {
        List<Word> arguments = launch.arguments;
        Val array = arguments.size() <= SHARED_ARRAY_WORDS ? sharedArray : code.stack(arguments.size());
        for (int i = 0; i < arguments.size(); i++) {
            code.store(arguments.get(i).value(code), code.offset(array, i));
        }
        Statuses.propagate(code, code.call(Type.I32, launch.kernel, context, array));
    }

    /** In the layout that replay.c describes. */
    private void table() {
        Map<String, Integer> kernels = new LinkedHashMap<>();
        Map<Val, Integer> bases = new LinkedHashMap<>();
        ImmutableLongArray.Builder table = ImmutableLongArray.builder();
        for (Pending launch : pending) {
            table.add(kernels.computeIfAbsent(launch.kernel, _ -> kernels.size()))
                    .add(launch.arguments.size());
            for (Word word : launch.arguments) {
                table.add(bases.computeIfAbsent(word.base(), _ -> bases.size()))
                        .add(word.addend() * (word.isPointer() ? code.real().bytes() : 1));
            }
        }
        Statuses.propagate(
                code,
                code.call(
                        Type.I32,
                        "mgrt_replay",
                        context,
                        unit.address(new Data.Addresses(List.copyOf(kernels.keySet()))),
                        code.array(List.copyOf(bases.keySet())),
                        unit.address(new Data.Words(table.build())),
                        Val.of(pending.size())));
    }
}
