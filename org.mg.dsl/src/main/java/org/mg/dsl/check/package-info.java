/**
 * The checker: it resolves names and works out shapes in one walk over the syntax tree, and writes the checked program.
 * This package walks a file's top level, section by section, so that an editor can check again only what an edit
 * reaches. Its subpackages hold the rules.
 */
package org.mg.dsl.check;
