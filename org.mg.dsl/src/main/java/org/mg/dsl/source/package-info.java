/**
 * Source files, places in them, and the diagnostics and edits that point at those places.
 */
package org.mg.dsl.source;
