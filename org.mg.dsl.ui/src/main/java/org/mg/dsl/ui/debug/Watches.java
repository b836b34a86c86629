package org.mg.dsl.ui.debug;

import java.util.List;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.model.IDebugElement;
import org.eclipse.debug.core.model.IValue;
import org.eclipse.debug.core.model.IWatchExpressionDelegate;
import org.eclipse.debug.core.model.IWatchExpressionListener;
import org.eclipse.debug.core.model.IWatchExpressionResult;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** Evaluates the rows of the Expressions view. */
public final class Watches implements IWatchExpressionDelegate {
    @Override
    public void evaluateExpression(String expression, IDebugElement context, IWatchExpressionListener listener) {
        List<Frame> frames =
                context instanceof SessionElement element ? element.session().frames() : List.of();
        if (frames.isEmpty()) {
            listener.watchEvaluationFinished(null);
            return;
        }
        Frame frame = context instanceof Frame chosen && frames.contains(chosen) ? chosen : frames.getFirst();
        Answers.whenDone(
                frame.evaluate(expression),
                (value, failure) -> listener.watchEvaluationFinished(new Result(
                        expression, value, failure == null ? List.of() : List.of(ServerException.describe(failure)))));
    }

    private record Result(
            String getExpressionText, @Nullable IValue getValue, List<String> errors)
            implements IWatchExpressionResult {
        @Override
        public boolean hasErrors() {
            return !errors.isEmpty();
        }

        @Override
        public String[] getErrorMessages() {
            return errors.toArray(String[]::new);
        }

        @Override
        public @Nullable DebugException getException() {
            return null;
        }
    }
}
