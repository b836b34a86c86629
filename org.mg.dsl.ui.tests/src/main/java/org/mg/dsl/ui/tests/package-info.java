/**
 * Tests that use the installed workbench as a person would, with real key presses. {@code releng/eclipse/build.sh test}
 * runs them.
 */
package org.mg.dsl.ui.tests;
