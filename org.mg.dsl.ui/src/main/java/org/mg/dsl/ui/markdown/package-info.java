/** Shows Markdown, from the server or from the manual, as styled text. It needs no browser. */
package org.mg.dsl.ui.markdown;
