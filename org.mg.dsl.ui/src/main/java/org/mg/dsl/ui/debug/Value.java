package org.mg.dsl.ui.debug;

import org.eclipse.debug.core.model.DebugElement;
import org.eclipse.debug.core.model.IIndexedValue;
import org.eclipse.debug.core.model.IVariable;
import org.mg.dsl.ui.MgPlugin;

/** What an expression came to. A tensor expands into its rows, which Eclipse asks for a hundred at a time, and a record into its fields. */
public final class Value extends DebugElement implements IIndexedValue {
    private final Frame frame;
    private final String expression;
    private final String type;
    private final String summary;
    private final int reference;
    private final int rows;

    /** @param reference by which the adapter knows its children, or 0 */
    Value(Frame frame, String expression, String type, String summary, int reference, int rows) {
        super(frame.getDebugTarget());
        this.frame = frame;
        this.expression = expression;
        this.type = type;
        this.summary = summary;
        this.reference = reference;
        this.rows = rows;
    }

    public String expression() {
        return expression;
    }

    @Override
    public String getModelIdentifier() {
        return MgPlugin.ID;
    }

    @Override
    public String getReferenceTypeName() {
        return type;
    }

    @Override
    public String getValueString() {
        return summary;
    }

    @Override
    public boolean isAllocated() {
        return true;
    }

    @Override
    public boolean hasVariables() {
        return reference > 0;
    }

    @Override
    public IVariable[] getVariables() {
        return getVariables(0, 0);
    }

    @Override
    public IVariable getVariable(int offset) {
        return getVariables(offset, 1)[0];
    }

    @Override
    public IVariable[] getVariables(int offset, int length) {
        return hasVariables() ? frame.children(reference, offset, length) : new IVariable[0];
    }

    @Override
    public int getSize() {
        return rows;
    }

    @Override
    public int getInitialOffset() {
        return 0;
    }
}
