package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.Form;
import org.mg.dsl.program.Signature;
import org.mg.dsl.util.Each;

/**
 * The structs of a library's records. Records match by their fields, so those of one {@link Form} share a struct, which
 * has the name of each named type of that form.
 */
final class CppStructs {
    /** @param members by the fields' names */
    record Struct(String name, Form.Fields form, Map<String, Member> members) {}

    /** @param struct none for a tensor */
    record Member(String name, Optional<Struct> struct) {}

    private final CNames names;
    private final CTypes tensors;
    private final Set<String> taken;
    private final List<Arrangement.Named> types;
    private final List<Struct> structs = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final Set<String> identifiers = new LinkedHashSet<>();

    CppStructs(List<Signature> defs, CNames names, CTypes tensors) {
        this.tensors = tensors;
        this.names = names;
        this.taken = new HashSet<>(names.cppFunctions().values());
        this.types = defs.stream()
                .flatMap(def -> def.arrangement().types().stream())
                .distinct()
                .toList();
    }

    String type(Form form, Optional<Struct> struct) {
        return struct.map(Struct::name).orElse(tensors.inCpp(form));
    }

    /** Its members are in the form's order, since a caller may list their values. {@code wish} names it if no type does. */
    Optional<Struct> forParameter(Form form, String wish) {
        return form instanceof Form.Fields fields
                ? structs.stream()
                        .filter(known -> known.form.isOrderedLike(fields))
                        .findFirst()
                        .or(() -> Optional.of(define(fields, wish)))
                : Optional.empty();
    }

    /** A result's fields may be in any order, so that it can be passed on as an argument. */
    Optional<Struct> forResult(Form form, String wish) {
        return forParameter(inKnownOrder(form), wish);
    }

    private Form inKnownOrder(Form form) {
        if (!(form instanceof Form.Fields given) || !namesOf(given).isEmpty()) {
            return form;
        }
        return Stream.<Form>concat(
                        types.stream().map(Arrangement.Named::form),
                        structs.stream().map(Struct::form))
                .filter(given::equals)
                .findFirst()
                .orElseGet(() ->
                        new Form.Fields(new LinkedHashMap<>(Maps.transformValues(given.fields(), this::inKnownOrder))));
    }

    private List<String> namesOf(Form.Fields form) {
        return types.stream()
                .filter(type -> type.form() instanceof Form.Fields fields && fields.isOrderedLike(form))
                .map(Arrangement.Named::name)
                .toList();
    }

    private Struct define(Form.Fields form, String wish) {
        List<String> named = namesOf(form);
        List<String> spellings = Each.map(named.isEmpty() ? List.of(wish) : named, name -> names.cppType(name, taken));
        String name = spellings.getFirst();
        Map<String, String> memberNames = CNames.cppMembers(form.fields().keySet());
        Map<String, Member> members = new HashMap<>();
        StringBuilder body = new StringBuilder();
        form.fields().forEach((field, inner) -> {
            Member member = new Member(requireNonNull(memberNames.get(field)), forParameter(inner, name + "_" + field));
            members.put(field, member);
            String type = type(inner, member.struct);
            // A member may have the name of a type, which must then be qualified.
            String prefix = memberNames.containsValue(type) ? "::mg::" + names.namespace() + "::" : "";
            String remark = member.name.equals(field) ? "" : " " + CText.comment('"' + field + '"');
            body.append("    " + prefix + type + " " + member.name + ";" + remark + "\n");
            identifiers.add(member.name);
        });
        text.append("struct " + name + " {\n" + body + "};\n");
        spellings.stream().skip(1).forEach(alias -> text.append("using " + alias + " = " + name + ";\n"));
        text.append('\n');
        identifiers.addAll(spellings);
        structs.add(new Struct(name, form, members));
        return structs.getLast();
    }

    /** The structs so far, and then the code that uses them. Macros with their names or their members' are off meanwhile. */
    String before(String code) {
        if (structs.isEmpty()) {
            return code;
        }
        return forEach("#pragma push_macro(\"%1$s\")\n#undef %1$s\n") + "\n" + text + code + "\n"
                + forEach("#pragma pop_macro(\"%s\")\n");
    }

    private String forEach(String format) {
        return identifiers.stream().map(format::formatted).collect(Collectors.joining());
    }
}
