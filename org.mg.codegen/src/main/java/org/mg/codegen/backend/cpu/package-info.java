/**
 * Writes CPU kernels. A schedule chooses the tiles, the vector loop and the split between threads for a kind of loop
 * nest.
 */
package org.mg.codegen.backend.cpu;
