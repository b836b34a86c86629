/**
 * Run As &gt; Mountain Goat Program. A launch configuration names a source and a device, and {@code mgc run} runs it
 * with its output in the Console. Debug As hands it to {@code mgc dap} instead.
 */
package org.mg.dsl.ui.launch;
