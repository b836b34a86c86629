package org.mg.codegen.translate;

import java.util.HashMap;
import java.util.Map;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Program;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.TypedDef;
import org.mg.dsl.shape.ElementType;

/** From a checked program to the mg IR. */
public final class Translator {
    private final Map<Definition, Func> functions = new HashMap<>();
    private final ElementType element;
    private final boolean strictFp;

    private final boolean mapsTables;

    /** Unless it maps tables from the cache, their values go into the code. */
    public Translator(ElementType element, boolean strictFp, boolean mapsTables) {
        this.element = element;
        this.mapsTables = mapsTables;
        this.strictFp = strictFp;
    }

    public Program.Export export(TypedDef def) {
        return new Program.Export(function(def.definition()), def.arrangement());
    }

    public Func function(Definition definition) {
        Func function = functions.get(definition);
        if (function == null) {
            function = new BodyTranslator(this, definition).function();
            functions.put(definition, function);
        }
        return function;
    }

    ElementType element() {
        return element;
    }

    boolean strictFp() {
        return strictFp;
    }

    boolean mapsTables() {
        return mapsTables;
    }
}
