/** {@code mgc dap}: the Debug Adapter Protocol, and the requests that the tensor viewers add to it. */
package org.mg.debug.dap;
