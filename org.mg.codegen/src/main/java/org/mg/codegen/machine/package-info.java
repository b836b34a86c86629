/**
 * The CPUs and GPUs that code can be generated for, and what the compiler knows of each.
 */
package org.mg.codegen.machine;
