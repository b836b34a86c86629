/** Typed defs that are written for a caller in another language: a def with given shapes, or its derivative. */
package org.mg.dsl.wrap;
