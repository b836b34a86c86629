/**
 * The Navigate menu: declarations, references, lists of symbols and the call hierarchy. The server finds the places.
 */
package org.mg.dsl.ui.navigation;
