/** {@code mgc live}: runs an editor's unsaved text, and says what each {@code let} came to. The language server starts it. */
package org.mg.debug.live;
