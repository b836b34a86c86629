/**
 * Text to syntax tree. A hand-written scanner feeds the parser that Xtext generates from {@code Mg.xtext}, and the
 * resulting EMF model is copied into plain records. After an edit, only the changed sections are parsed again.
 */
package org.mg.dsl.parser;
