/**
 * Answers an editor's questions about one version of a file: what is at this place, what can be typed here, where is
 * this name used. It knows no editor protocol.
 */
package org.mg.dsl.query;
