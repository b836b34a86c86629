/** What a run leaves for the workbench to show: its pictures, and the time of each line. */
package org.mg.dsl.ui.feeds;
