/** The Tests view: the {@code test} blocks of all projects, to run or debug. */
package org.mg.dsl.ui.testing;
