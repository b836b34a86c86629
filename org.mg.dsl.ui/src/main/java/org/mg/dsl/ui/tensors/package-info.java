/** The Tensor view: any tensor of a stopped program, as a heat map, a histogram and a grid of numbers. */
package org.mg.dsl.ui.tensors;
