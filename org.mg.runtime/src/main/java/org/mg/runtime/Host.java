package org.mg.runtime;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.ElementType;

/**
 * The interpreter's input and output: printing and data files. A {@code site} is the source position that a failure
 * names.
 */
public interface Host {
    /** The items take the tensors in order. */
    void print(List<Printed> items, List<Array> tensors);

    /** Ends the program if an element of the first tensor is 0 or NaN. The others fill the message. */
    void require(Template message, List<Array> tensors);

    /** The value of a {@code param} that is no string. */
    double setting(Parameter parameter);

    /** Ends the program unless each value is a whole number from {@code low} and below {@code high}, and exact in its precision. */
    void requireWhole(Array values, long low, long high, String headline, String site);

    Array load(ElementType element, String path, Optional<String> member, int rank, String site);

    /** Fails as a save to this path would fail now, and writes nothing. */
    void checkSave(String path, String site);

    /** The value takes the first tensors, and the rest fill the holes of the path. */
    void save(Printed value, Template path, List<Array> tensors, String site);
}
