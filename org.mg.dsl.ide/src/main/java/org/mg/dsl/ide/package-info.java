/**
 * The language server behind {@code mgc lsp}. It translates between the Language Server Protocol and {@code
 * org.mg.dsl.query}, and gives each open file a thread of its own.
 */
package org.mg.dsl.ide;
