/**
 * The formatter. It works on tokens, and changes only white space.
 */
package org.mg.dsl.format;
