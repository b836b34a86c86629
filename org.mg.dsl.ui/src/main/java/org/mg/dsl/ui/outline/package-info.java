/**
 * The Outline view of a source. It lists the defs and the bindings with their shapes, and follows the caret.
 */
package org.mg.dsl.ui.outline;
