/**
 * What a GPU looks like to the code that uses it: memory to allocate and copy, PTX modules to load, and kernels to
 * launch. The CUDA device and the simulator both implement it, so neither knows the other.
 */
package org.mg.gpu;
