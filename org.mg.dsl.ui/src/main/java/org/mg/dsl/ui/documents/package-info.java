/**
 * Keeps the language server's copy of each open source equal to the editor's, and sends requests about it. It also
 * converts between Eclipse's files and offsets and the protocol's URIs and positions.
 */
package org.mg.dsl.ui.documents;
