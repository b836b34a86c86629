/**
 * Writes the host program, which allocates tensors, checks sizes and calls kernels, and the C, C++ and Java entry
 * points around it. It is the same for a CPU and a GPU.
 */
package org.mg.codegen.backend.host;
