/**
 * Runs the tests inside the workbench. It also gives them their means: pressing keys, finding widgets, and waiting for
 * the UI thread.
 */
package org.mg.dsl.ui.tests.driver;
