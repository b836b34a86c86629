/**
 * The meaning of each PTX instruction. {@code Decoder} turns the syntax tree of a kernel into actions that a warp can
 * run, once for each kernel, and {@code InstructionSet} lists the mnemonics that it knows.
 */
package org.mg.simulator.isa;
