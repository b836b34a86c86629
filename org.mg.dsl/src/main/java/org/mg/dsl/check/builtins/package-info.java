/**
 * The shape rule of each built-in function and operator. Built-ins that can be written in the language are in {@code
 * dsl.library} instead.
 */
package org.mg.dsl.check.builtins;
