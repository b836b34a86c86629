package org.mg.dsl.check;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.util.Each;

/**
 * A checked section, connected to the sections above that give it values.
 *
 * @param originals the bindings that its stand-ins stand for
 * @param reads for each source, which of its {@link CheckedSection#unread} bindings this section reads
 */
record LinkedSection(
        CheckedSection checked, List<CheckedSection> sources, List<Binding> originals, List<BitSet> reads) {
    static LinkedSection of(CheckedSection checked, List<CheckedSection> sources, Above seen) {
        List<Binding> originals = Each.map(
                checked.standIns(),
                standIn -> requireNonNull(seen.values.get(standIn.name().text())));
        Set<Binding> read = Set.copyOf(originals);
        return new LinkedSection(checked, sources, originals, Each.map(sources, source -> {
            BitSet bits = new BitSet();
            for (int i = 0; i < source.unread().size(); i++) {
                bits.set(i, read.contains(source.unread().get(i)));
            }
            return bits;
        }));
    }
}
