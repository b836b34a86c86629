/**
 * The language for Xtext and EMF hosts, such as Xtext's standalone builder. {@link org.mg.codegen.xtext.MgSetup} joins
 * the resource and the validator of {@code org.mg.dsl} with a generator that writes LLVM IR and PTX.
 */
package org.mg.codegen.xtext;
