package org.mg.dsl.ui.debug;

import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.model.DebugElement;
import org.eclipse.debug.core.model.IValue;
import org.eclipse.debug.core.model.IVariable;
import org.mg.dsl.ui.MgPlugin;

/** A name and its value, which the user cannot change: going back relies on a run being the same each time. */
public final class Variable extends DebugElement implements IVariable {
    private final String name;
    private final Value value;

    Variable(String name, Value value) {
        super(value.getDebugTarget());
        this.name = name;
        this.value = value;
    }

    @Override
    public String getModelIdentifier() {
        return MgPlugin.ID;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Value getValue() {
        return value;
    }

    @Override
    public String getReferenceTypeName() {
        return value.getReferenceTypeName();
    }

    @Override
    public boolean hasValueChanged() {
        return false;
    }

    @Override
    public boolean supportsValueModification() {
        return false;
    }

    @Override
    public boolean verifyValue(String expression) {
        return false;
    }

    @Override
    public boolean verifyValue(IValue other) {
        return false;
    }

    @Override
    public void setValue(String expression) throws DebugException {
        notSupported("A value cannot be changed.", null);
    }

    @Override
    public void setValue(IValue other) throws DebugException {
        setValue(other.getValueString());
    }
}
