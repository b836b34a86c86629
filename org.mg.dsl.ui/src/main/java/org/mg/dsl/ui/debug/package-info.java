/**
 * Eclipse's debug model over {@code mgc dap}. A {@link org.mg.dsl.ui.debug.DebugSession} speaks the protocol; the target,
 * thread, frames and variables show its state in the platform's views.
 */
package org.mg.dsl.ui.debug;
