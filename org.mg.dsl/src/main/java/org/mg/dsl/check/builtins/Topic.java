package org.mg.dsl.check.builtins;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;

/** A group of built-in functions, as the manual lists them: some written in Java, and some in a file of the prelude. */
public enum Topic {
    ELEMENTWISE("Elementwise"),
    REDUCTIONS("Reductions"),
    SEQUENCES("Along an axis"),
    MAKING("Making tensors"),
    SHAPES("Shapes and indices"),
    MATRICES("Products and matrices"),
    WINDOWS("Windows"),
    GRADIENTS("Gradients and batches"),
    TABLES("Data");

    private final String title;

    Topic(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public List<Builtin> inJava() {
        return switch (this) {
            case ELEMENTWISE -> ArithmeticBuiltins.ELEMENTWISE;
            case REDUCTIONS -> ArithmeticBuiltins.REDUCTIONS;
            case SEQUENCES -> SequenceBuiltins.ALL;
            case MAKING -> SourceBuiltins.ALL;
            case SHAPES -> Each.concat(ShapeBuiltins.ALL, Each.concat(IndexBuiltins.ALL, RecordBuiltins.ALL));
            case MATRICES -> Each.concat(ArithmeticBuiltins.PRODUCTS, MatrixBuiltins.ALL);
            case WINDOWS -> WindowBuiltins.ALL;
            case GRADIENTS -> Each.concat(GradientBuiltins.ALL, List.of(Mappings.MAP));
            case TABLES -> TableBuiltins.ALL;
        };
    }

    public Optional<SourceFile> inPrelude() {
        return switch (this) {
            case ELEMENTWISE, REDUCTIONS, SEQUENCES, MAKING, MATRICES, TABLES ->
                Optional.of(StandardLibrary.prelude(name().toLowerCase(Locale.ROOT)));
            case SHAPES, WINDOWS, GRADIENTS -> Optional.empty();
        };
    }
}
