/**
 * Starts {@code mgc lsp} as a child process, and starts it again if it dies. Requests wait in a queue for one sender
 * thread, so callers never block.
 */
package org.mg.dsl.ui.server;
