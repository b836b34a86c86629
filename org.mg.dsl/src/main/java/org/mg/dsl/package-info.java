/**
 * The language's front door. {@link org.mg.dsl.FrontEnd} turns text into a checked program, and the {@code Mg} classes
 * offer the same to an Xtext host.
 */
package org.mg.dsl;
