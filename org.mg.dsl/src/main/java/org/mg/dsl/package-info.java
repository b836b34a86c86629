/**
 * The language's front door. {@link org.mg.dsl.FrontEnd} turns text into a checked program, with the parser that Xtext
 * generates from {@code Mg.xtext}. The {@code Mg} classes give Xtext hosts the same program, as a resource with a
 * validator.
 */
package org.mg.dsl;
