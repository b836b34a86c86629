/**
 * The PTX, LLVM IR and Stages views. Each shows the compiler's output for the active editor, and links its lines to the
 * source.
 */
package org.mg.dsl.ui.views;
