/**
 * Checks that an IR program is well formed. It runs after each pass under {@code --debug} and in tests.
 */
package org.mg.codegen.ir.verify;
