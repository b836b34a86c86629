/**
 * What the checker writes while it works: steps, diagnostics, and facts for editors.
 */
package org.mg.dsl.check.output;
