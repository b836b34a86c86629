/**
 * Warnings that need the data flow of a whole body, such as a gradient that is always zero. They read the checked
 * steps, after the shapes are known.
 */
package org.mg.dsl.check.flow;
