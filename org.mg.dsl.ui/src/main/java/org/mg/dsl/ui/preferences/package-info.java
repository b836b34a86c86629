/**
 * The preference pages and the default values. Other packages read the values through {@link org.mg.dsl.ui.Settings}.
 */
package org.mg.dsl.ui.preferences;
