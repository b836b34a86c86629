/**
 * Small helpers that know nothing of the language.
 */
package org.mg.dsl.util;
