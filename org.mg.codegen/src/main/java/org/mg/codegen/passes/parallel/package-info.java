/**
 * Scans, sorts and Fourier transforms for a GPU. Each becomes a loop of a few elementwise kernels over all the elements,
 * so its tensors stay on the device.
 */
package org.mg.codegen.passes.parallel;
