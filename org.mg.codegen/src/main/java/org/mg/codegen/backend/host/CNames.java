package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.loops.Unit;
import org.mg.dsl.program.Signature;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;

/** The names in a library's C and C++ interfaces. */
public final class CNames {
    /** C++'s keywords, the macros that a def might well be named after, and what else is in namespace {@code mg}. */
    private static final Set<String> TAKEN_IN_CPP = Set.of("""
            alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
            co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue
            contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float
            for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq
            private protected public register reinterpret_cast requires return short signed sizeof static static_assert
            static_cast struct switch template this thread_local throw true try typedef typeid typename typeof union
            unsigned using virtual void volatile wchar_t while xor xor_eq
            alloca assert defined errno linux offsetof unix EOF NULL
            Matrix Tensor MatrixF32 TensorF32 BasicMatrix BasicTensor""".split("\\s"));

    private final String stem;
    private final List<String> defs;
    private final Map<String, String> inC;

    CNames(String stem, List<String> defs) {
        this.stem = Unit.identifier(stem);
        this.defs = defs;
        this.inC = spell(defs, Unit::identifier);
    }

    public static CNames of(SourceFile file, List<Signature> defs) {
        return new CNames(file.stem(), Each.map(defs, Signature::name));
    }

    String stem() {
        return stem;
    }

    public String function(String def) {
        return "mg_" + stem + "_" + requireNonNull(inC.get(def));
    }

    public String error() {
        return "mgrt_" + stem + "_error";
    }

    String shutdown() {
        return "mgrt_" + stem + "_shutdown";
    }

    /** Not the bare stem, since {@code matmul.mg} is likely to define {@code matmul}. */
    String namespace() {
        return "lib_" + stem;
    }

    /** By the defs' names. */
    Map<String, String> cppFunctions() {
        return spell(
                defs,
                def -> Unit.identifier(def)
                        + (TAKEN_IN_CPP.contains(def) || def.equals(namespace()) || def.matches("_[_A-Z].*")
                                ? "_"
                                : ""));
    }

    /** By the fields' names. */
    static Map<String, String> cppMembers(Collection<String> fields) {
        return spell(fields, CNames::inCpp);
    }

    /** A spelling that is not yet taken, and then is. A type would also hide the namespaces and variables of our functions. */
    String cppType(String wish, Set<String> taken) {
        String name = inCpp(wish)
                + (wish.matches("std|mg|mg_detail|(arg|result)\\d+|results") || wish.equals(namespace()) ? "_" : "");
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    /** Of any text. */
    private static String inCpp(String text) {
        String name = Unit.identifier(text).replaceFirst("^(?=\\d|_[_A-Z]|$)", "f");
        return TAKEN_IN_CPP.contains(name) ? name + "_" : name;
    }

    /** A name stays as it is if it can. The others get underscores until they differ from all. */
    private static Map<String, String> spell(Collection<String> names, UnaryOperator<String> wish) {
        Map<String, String> spellings = new HashMap<>();
        Set<String> taken = new HashSet<>(names);
        for (String original : names) {
            String name = wish.apply(original);
            while (!name.equals(original) && !taken.add(name)) {
                name += "_";
            }
            spellings.put(original, name);
        }
        return spellings;
    }
}
