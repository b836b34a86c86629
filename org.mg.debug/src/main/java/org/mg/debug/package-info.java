/**
 * Looks into a running program. The checker adds probes, the compiled code calls them, and these packages decide what
 * happens there: {@code values} shows what was captured, {@code run} stops and steps, {@code dap} speaks to editors, and
 * {@code live} reports on each {@code let}.
 */
package org.mg.debug;
