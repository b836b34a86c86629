package org.mg.codegen.kernel;

import java.util.List;
import org.mg.codegen.loops.Type;

/**
 * All that a kernel's code depends on. Equal forms are compiled once.
 *
 * @param shared the leading loops that the stages have in common
 * @param scratch the elements of working memory that each thread needs
 */
public record KernelForm(List<Type> parameters, List<Nest> stages, int shared, Size scratch) {}
