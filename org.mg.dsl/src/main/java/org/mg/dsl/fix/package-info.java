/**
 * Quick fixes and refactorings. Each proposes edits for a diagnostic, and is offered only if the checker accepts the
 * result.
 */
package org.mg.dsl.fix;
