/**
 * Offers the server's code actions as quick fixes. They appear on Ctrl+1, and on a problem's marker.
 */
package org.mg.dsl.ui.fixes;
