package org.mg.dsl.ui.debug;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.jspecify.annotations.Nullable;

/** Step Back and Reverse Continue, which the platform has no commands for. plugin.xml names the {@link Motion}. */
public final class GoBack extends AbstractHandler implements IExecutableExtension {
    private Motion motion = Motion.STEP_BACK;

    @Override
    public void setInitializationData(IConfigurationElement element, String property, Object name) {
        motion = Motion.valueOf((String) name);
    }

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        Frame.selected().ifPresent(frame -> frame.session().move(motion));
        return null;
    }
}
