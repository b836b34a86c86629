/**
 * The first stage: it copies a checked program's steps into the IR.
 */
package org.mg.codegen.translate;
