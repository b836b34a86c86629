/**
 * The plug-in's place in the workbench: the activator that starts it, the perspective, and the New wizards. No other
 * package uses this one.
 */
package org.mg.dsl.ui.workbench;
