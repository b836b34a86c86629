/**
 * What the CPU and GPU back ends share: a kernel as a loop nest over addresses, and the arguments of its launch. Equal
 * kernels are found here, so that each is compiled once.
 */
package org.mg.codegen.backend.kernel;
