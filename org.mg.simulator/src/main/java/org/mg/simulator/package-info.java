/**
 * A GPU in software. It runs PTX text on the CPU, reports bad memory accesses and data races, and counts memory
 * traffic. It shares no code with the compiler whose output it checks.
 */
package org.mg.simulator;
