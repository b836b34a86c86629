package org.mg.codegen.toolchain;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A relocatable, little-endian ELF64 file, for the one job that lld leaves to objcopy, which is not bundled. */
final class ElfObject {
    private static final int SECTION_HEADER_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;
    private static final int RELOCATION_BYTES = 24;

    private static final int SYMBOL_TABLE = 2;
    private static final int RELOCATIONS = 4;

    /** The offsets of fields in a section's header, a symbol and a relocation. */
    private static final int SECTION_INFO = 44;

    private static final int SYMBOL_INFO = 4;
    private static final int SYMBOL_SECTION = 6;
    private static final int RELOCATION_SYMBOL = 12;

    /** The other bits of a symbol's info are its binding, which is 0 for a local one. */
    private static final int TYPE_BITS = 0xf;

    private record Section(int header, int type, int start, int size, int link) {}

    private final ByteBuffer file;
    private final List<Section> sections;

    private ElfObject(byte[] content) {
        file = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        int headers = offsetAt(40);
        sections = IntStream.range(0, file.getChar(60))
                .map(index -> headers + index * SECTION_HEADER_BYTES)
                .mapToObj(at -> new Section(
                        at, file.getInt(at + 4), offsetAt(at + 24), offsetAt(at + 32), file.getInt(at + 40)))
                .toList();
    }

    /** The same object, with every symbol that it defines made local, except these. */
    static byte[] exportingOnly(Set<String> exports, byte[] object) {
        byte[] edited = object.clone();
        new ElfObject(edited).localize(exports, object);
        return edited;
    }

    /** Local symbols must come first, so the table is sorted and the relocations are renumbered. */
    private void localize(Set<String> exports, byte[] original) {
        Section table = ofType(SYMBOL_TABLE).getFirst();
        int count = table.size / SYMBOL_BYTES;
        boolean[] global = new boolean[count];
        for (int i = file.getInt(table.header + SECTION_INFO); i < count; i++) {
            int symbol = table.start + i * SYMBOL_BYTES;
            global[i] = file.getChar(symbol + SYMBOL_SECTION) == 0 || exports.contains(name(table, symbol));
        }
        List<Integer> order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparing(i -> global[i]))
                .toList();
        int[] renumbered = new int[count];
        for (int i = 0; i < count; i++) {
            int old = order.get(i);
            int symbol = table.start + i * SYMBOL_BYTES;
            renumbered[old] = i;
            file.put(symbol, original, table.start + old * SYMBOL_BYTES, SYMBOL_BYTES);
            if (!global[old]) {
                file.put(symbol + SYMBOL_INFO, (byte) (file.get(symbol + SYMBOL_INFO) & TYPE_BITS));
                file.putInt(table.header + SECTION_INFO, i + 1);
            }
        }
        for (Section relocations : ofType(RELOCATIONS)) {
            for (int at = relocations.start; at < relocations.start + relocations.size; at += RELOCATION_BYTES) {
                file.putInt(at + RELOCATION_SYMBOL, renumbered[file.getInt(at + RELOCATION_SYMBOL)]);
            }
        }
    }

    private List<Section> ofType(int type) {
        return sections.stream().filter(section -> section.type == type).toList();
    }

    private String name(Section table, int symbol) {
        StringBuilder name = new StringBuilder();
        for (int at = sections.get(table.link).start + file.getInt(symbol); file.get(at) != 0; at++) {
            name.append((char) file.get(at));
        }
        return name.toString();
    }

    private int offsetAt(int position) {
        return Math.toIntExact(file.getLong(position));
    }
}
