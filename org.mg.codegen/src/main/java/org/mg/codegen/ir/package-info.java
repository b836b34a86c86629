/**
 * The compiler's intermediate representation: functions of operations on immutable tensors, in SSA form. An operation
 * may hold regions, such as a loop's body. docs/ir.md shows it as text.
 */
package org.mg.codegen.ir;
