/**
 * The {@code mgc} command. Each subcommand is a picocli class that reads its flags, calls the checker or the compiler's
 * driver, and prints the result.
 */
package org.mg.cli;
