/**
 * Writes GPU kernels and their launchers. A schedule lays a kind of loop nest over thread blocks; docs/gpu-kernels.md
 * describes each.
 */
package org.mg.codegen.backend.gpu;
