/**
 * Draws what {@code plot}, {@code scatter} and {@code image} leave in a run's feed. A {@link org.mg.charts.Picture} is
 * laid out as a {@link org.mg.charts.Drawing}, which becomes SVG or PNG, so files and both editors look alike.
 */
package org.mg.charts;
