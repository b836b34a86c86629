/**
 * Open Declaration and Find References. The server finds the places, and an editor or the Search view shows them.
 */
package org.mg.dsl.ui.navigation;
