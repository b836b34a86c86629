/**
 * The compiler as an Xtext generator.
 */
package org.mg.codegen.xtext;
