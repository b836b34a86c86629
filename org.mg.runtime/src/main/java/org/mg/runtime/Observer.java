package org.mg.runtime;

import java.util.List;
import java.util.Optional;

/** A debugger, as a traced program sees it. It is called on the program's thread, and ends the run by throwing. */
public interface Observer {
    /** The program has reached the site of this number. */
    void probe(int site, List<Capture> values);

    /** Whether the print or the picture that is next is to happen. */
    boolean prints();

    boolean saves(String path);

    /** What a load is to give in place of the file's contents. The member is empty but for an archive. */
    Optional<Capture> recall(String path, String member);

    void loaded(String path, String member, Capture contents);

    /** Whether an assertion that does not hold is to fail the run. */
    boolean fails(String message, List<Capture> operands);
}
