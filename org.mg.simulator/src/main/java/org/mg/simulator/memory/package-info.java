/**
 * Global, shared and local memory, with every access checked. It remembers who last read and wrote each cell, which
 * reveals data races and reads of uninitialised memory.
 */
package org.mg.simulator.memory;
