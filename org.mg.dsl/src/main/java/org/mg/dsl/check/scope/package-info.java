/**
 * Which value or function a name means at each point of a file.
 */
package org.mg.dsl.check.scope;
