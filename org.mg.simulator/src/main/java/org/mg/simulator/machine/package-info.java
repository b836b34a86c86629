/**
 * Runs decoded kernels: one thread block after another, and the 32 threads of a warp together. It handles divergent
 * branches and barriers, and counts memory traffic.
 */
package org.mg.simulator.machine;
