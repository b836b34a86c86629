package org.mg.dsl.check;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.check.scope.Vocabulary;
import org.mg.dsl.syntax.Expr;

/**
 * What the top-level statements above some point have declared. One of these collects the functions as the checker goes
 * down the file. Values are too many to collect at each edit, so only the part that a section sees has any.
 */
final class Above {
    /** From the oldest to the newest, where that matters. */
    final SequencedMap<String, Binding> values = new LinkedHashMap<>();

    /** The names that a loop or a branch has bound, for the message if one is used after it. */
    final Map<String, Scope.Kind> namesInBlocks = new HashMap<>();

    /** The file's own defs, and the imported ones. */
    final Map<String, List<UserFunction>> functions = new HashMap<>();

    final Map<String, List<UserFunction>> ownDefs = new LinkedHashMap<>();

    /** The first def of each name, above or not. */
    final Map<String, Expr.Name> defsInFile;

    Vocabulary vocabulary = Vocabulary.EMPTY;
    boolean lacksAnImport;

    Above(Map<String, Expr.Name> defsInFile) {
        this.defsInFile = defsInFile;
    }

    void addFunctions(CheckedSection section) {
        section.definitions().forEach(defined -> functions.put(defined.name(), defined.defs()));
        ownDefs.putAll(section.ownDefs());
        for (CheckedSection.Addition addition : section.additions()) {
            vocabulary = addition.change().apply(vocabulary);
        }
        lacksAnImport |= section.lacksAnImport();
    }

    /**
     * The part that statements with these names can see.
     *
     * @param sources the sections that may give them a value, the nearest first
     */
    Above seenBy(SectionNames names, List<CheckedSection> sources) {
        Above part = new Above(new HashMap<>());
        for (CheckedSection source : sources.reversed()) {
            for (String name : names.values()) {
                copy(name, source.exports(), part.values);
                copy(name, source.namesInBlocks(), part.namesInBlocks);
            }
        }
        for (String name : functionNames(names)) {
            copy(name, functions, part.functions);
            copy(name, ownDefs, part.ownDefs);
            copy(name, defsInFile, part.defsInFile);
        }
        part.vocabulary = vocabulary;
        part.lacksAnImport = lacksAnImport;
        return part;
    }

    private static <T> void copy(String name, Map<String, T> from, Map<String, T> to) {
        T item = from.get(name);
        if (item != null) {
            to.put(name, item);
        }
    }

    private Set<String> functionNames(SectionNames names) {
        return names.hasImport() ? Sets.union(names.functions(), functions.keySet()) : names.functions();
    }

    /** Whether statements with these names are checked here as they were below the other. */
    boolean looksLike(Above other, SectionNames names) {
        for (String name : names.values()) {
            Binding mine = values.get(name);
            Binding theirs = other.values.get(name);
            boolean match = mine == null
                    ? theirs == null && namesInBlocks.get(name) == other.namesInBlocks.get(name)
                    : theirs != null && mine.looksLike(theirs);
            if (!match) {
                return false;
            }
        }
        return hasFunctionsOf(other, names);
    }

    boolean hasFunctionsOf(Above other, SectionNames names) {
        for (String name : Sets.union(functionNames(names), other.functions.keySet())) {
            if (!Objects.equals(functions.get(name), other.functions.get(name))
                    || !Objects.equals(ownDefs.get(name), other.ownDefs.get(name))
                    || !Objects.equals(defsInFile.get(name), other.defsInFile.get(name))) {
                return false;
            }
        }
        return lacksAnImport == other.lacksAnImport
                && vocabulary.agrees(other.vocabulary, names.types(), names.values());
    }
}
