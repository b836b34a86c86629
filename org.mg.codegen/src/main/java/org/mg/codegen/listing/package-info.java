/**
 * Generated text with links back to the source, as the editors' views show it.
 */
package org.mg.codegen.listing;
