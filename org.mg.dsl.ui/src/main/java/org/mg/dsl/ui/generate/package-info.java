/**
 * The commands Generate PTX and Generate LLVM IR. They ask the server for the code, and write it under {@code
 * src-gen/}.
 */
package org.mg.dsl.ui.generate;
