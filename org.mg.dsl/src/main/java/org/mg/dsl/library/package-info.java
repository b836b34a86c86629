/**
 * The part of the product that is written in the language itself. The <em>prelude</em> has built-in functions, and the
 * modules of {@code std} are imported. Their sources are this package's resources.
 */
package org.mg.dsl.library;
