/**
 * The reference interpreter, behind {@code --device reference}. It runs a checked program in the plainest way and has
 * its own automatic differentiation, so tests can compare compiled code with it.
 */
package org.mg.interpreter;
