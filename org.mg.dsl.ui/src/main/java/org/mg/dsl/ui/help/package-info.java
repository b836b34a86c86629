/** The manual and the welcome page. The build copies {@code docs} and {@code examples} into the plug-in. */
package org.mg.dsl.ui.help;
