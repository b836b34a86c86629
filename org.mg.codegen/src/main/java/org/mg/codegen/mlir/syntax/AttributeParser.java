package org.mg.codegen.mlir.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;

/** Reads attributes and locations, and keeps their aliases. */
final class AttributeParser {
    private static final Pattern HASH_NAME = Pattern.compile("#[\\w$.]++");
    private static final Pattern LOCATION = Pattern.compile("loc\\s*+\\(");

    /** Aliases print in full, and each can double the one before. */
    private static final long MAX_EXPANSION = 4L * SourceFile.MAX_BYTES;

    private record Alias(Attribute value, long length) {}

    private final Cursor in;
    private final TypeParser types;
    private final NumberParser numbers;
    private final Map<String, Alias> aliases = new HashMap<>();
    private final List<String> locationAliases = new ArrayList<>();
    private long expansion;

    AttributeParser(Cursor in, TypeParser types) {
        this.in = in;
        this.types = types;
        this.numbers = new NumberParser(in, types);
    }

    List<String> locationAliases() {
        return locationAliases;
    }

    void defineAlias() {
        String name = in.expect(HASH_NAME, "the name of an alias");
        in.expect("=");
        long before = expansion + in.position();
        location()
                .ifPresentOrElse(
                        location -> locationAliases.add(name + " = " + location),
                        () -> aliases.put(name, new Alias(attribute(), expansion + in.position() - before)));
    }

    Optional<String> location() {
        return in.sees(LOCATION) && in.accept("loc")
                ? Optional.of("loc(" + in.bracketed("(", ")") + ")")
                : Optional.empty();
    }

    /** Empty if none is written. */
    Map<String, Attribute> dictionary() {
        Map<String, Attribute> entries = new LinkedHashMap<>();
        if (in.sees("{")) {
            in.list("{", () -> entry(entries), "}");
        }
        return entries;
    }

    private String entry(Map<String, Attribute> entries) {
        int start = in.position();
        String key = in.name();
        if (entries.put(key, in.accept("=") ? attribute() : new Attribute.Unit()) != null) {
            throw in.error(start, "the attribute '" + key + "' is given twice");
        }
        return key;
    }

    Attribute attribute() {
        int start = in.position();
        if (in.sees(NumberParser.NUMBER)) {
            return numbers.number();
        } else if (in.sees("\"")) {
            return new Attribute.Text(in.string());
        } else if (in.sees("[")) {
            return new Attribute.Array(in.list("[", this::attribute, "]"));
        } else if (in.sees("{")) {
            return new Attribute.Dictionary(dictionary());
        } else if (in.sees("(")) {
            return types.signature();
        } else if (in.sees("#")) {
            return aliasOrOpaque(start);
        } else if (in.accept("@")) {
            return new Attribute.Reference(in.name());
        }
        String word = in.expect(Cursor.WORD, "an attribute");
        return switch (word) {
            case "true", "false" -> new Attribute.Bool(word.equals("true"));
            case "unit" -> new Attribute.Unit();
            case "dense" -> numbers.dense(start);
            case "affine_map" -> new MapParser(in).map();
            case "array" -> integers();
            default -> throw in.error(start, "expected an attribute, found '" + word + "'");
        };
    }

    private Attribute integers() {
        in.expect("<");
        if (!in.accept("i64") && !in.accept("i32")) {
            throw in.expected("i64");
        }
        List<Long> values = in.accept(":") ? in.separated(this::integer) : List.of();
        in.expect(">");
        return new Attribute.Integers(values);
    }

    private long integer() {
        return in.accept(Long.toString(Attribute.Integers.OPERAND)) ? Attribute.Integers.OPERAND : in.integer();
    }

    private Attribute aliasOrOpaque(int start) {
        String name = in.expect(HASH_NAME, "the name of an alias");
        if (name.contains(".")) {
            return new Attribute.Opaque(name, in.sees("<") ? in.bracketed("<", ">") : "");
        }
        Alias alias = aliases.get(name);
        if (alias == null) {
            throw new MlirException(Problem.UNKNOWN_NAME, in.since(start), "unknown alias '" + name + "'");
        }
        expansion += alias.length;
        if (expansion > MAX_EXPANSION) {
            throw new MlirException(Problem.LIMIT, in.since(start), "the aliases expand past the limit of 256 MiB");
        }
        return alias.value;
    }
}
