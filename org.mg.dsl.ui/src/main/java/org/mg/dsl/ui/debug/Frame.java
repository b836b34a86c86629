package org.mg.dsl.ui.debug;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.debug.core.model.IRegisterGroup;
import org.eclipse.debug.core.model.IStackFrame;
import org.eclipse.debug.core.model.IThread;
import org.eclipse.debug.core.model.IVariable;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** A call of a def, or the top level, at one stop. */
public final class Frame extends SessionElement implements IStackFrame {
    private final StackFrame place;

    Frame(DebugSession session, StackFrame place) {
        super(session);
        this.place = place;
    }

    /** The one that the Debug view has selected, while its program is still stopped there. */
    public static Optional<Frame> selected() {
        return DebugUITools.getDebugContext() instanceof Frame frame
                        && frame.session().frames().contains(frame)
                ? Optional.of(frame)
                : Optional.empty();
    }

    public int id() {
        return place.getId();
    }

    public Path source() {
        return Path.of(place.getSource().getPath());
    }

    public <T> CompletableFuture<T> ask(Function<MgDebugger, CompletableFuture<T>> request) {
        return session().ask(request);
    }

    public CompletableFuture<Value> evaluate(String expression) {
        var wanted = new EvaluateArguments();
        wanted.setFrameId(id());
        wanted.setExpression(expression);
        return ask(adapter -> adapter.evaluate(wanted))
                .thenApply(result -> new Value(
                        this,
                        expression,
                        result.getType(),
                        result.getResult(),
                        result.getVariablesReference(),
                        requireNonNullElse(result.getIndexedVariables(), 0)));
    }

    /** The names of all scopes, in one list as Eclipse has them. */
    @Override
    public IVariable[] getVariables() {
        var wanted = new ScopesArguments();
        wanted.setFrameId(id());
        return whileStopped(adapter -> adapter.scopes(wanted)).stream()
                .flatMap(found -> Stream.of(found.getScopes()))
                .flatMap(scope -> Stream.of(children(scope.getVariablesReference(), 0, 0)))
                .toArray(IVariable[]::new);
    }

    /** @param count 0 for all */
    IVariable[] children(int reference, int start, int count) {
        var wanted = new VariablesArguments();
        wanted.setVariablesReference(reference);
        wanted.setStart(start);
        wanted.setCount(count);
        return whileStopped(adapter -> adapter.variables(wanted)).stream()
                .flatMap(found -> Stream.of(found.getVariables()))
                .map(child -> new Variable(
                        child.getName(),
                        new Value(
                                this,
                                child.getEvaluateName(),
                                child.getType(),
                                child.getValue(),
                                child.getVariablesReference(),
                                requireNonNullElse(child.getIndexedVariables(), 0))))
                .toArray(IVariable[]::new);
    }

    /** Empty once the program has gone on, since the views then ask again. */
    private <T> Optional<T> whileStopped(Function<MgDebugger, CompletableFuture<T>> request) {
        try {
            return session().frames().contains(this)
                    ? Optional.of(Answers.awaitOnAnyThread(ask(request), new NullProgressMonitor()))
                    : Optional.empty();
        } catch (ServerException | OperationCanceledException goneOn) {
            return Optional.empty();
        }
    }

    @Override
    public boolean hasVariables() {
        return true;
    }

    @Override
    public IThread getThread() {
        return session().thread();
    }

    @Override
    public String getName() {
        return place.getName();
    }

    @Override
    public int getLineNumber() {
        return place.getLine();
    }

    @Override
    public int getCharStart() {
        return -1;
    }

    @Override
    public int getCharEnd() {
        return -1;
    }

    @Override
    public IRegisterGroup[] getRegisterGroups() {
        return new IRegisterGroup[0];
    }

    @Override
    public boolean hasRegisterGroups() {
        return false;
    }
}
