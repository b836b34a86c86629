package org.mg.debug.run;

import static java.util.Objects.requireNonNullElseGet;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.mg.debug.values.Shown;
import org.mg.debug.values.TensorView;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.source.Callers;
import org.mg.dsl.source.Span;
import org.mg.runtime.Capture;
import org.mg.runtime.Host;
import org.mg.runtime.RunFailure;

/** A program that has stopped, as an editor may ask about it. Only the program's thread may use it, and only until it goes on. */
public final class Stop {
    public enum Reason {
        ENTRY,
        STEP,
        BREAKPOINT,
        PAUSE,
        FAILURE
    }

    /**
     * Why the program has stopped.
     *
     * @param message of the failure, or of a condition that could not be evaluated; or empty
     * @param operands of the assertion or the operation that failed
     */
    public record Cause(Reason reason, List<Breakpoint> breakpoints, String message, List<Capture> operands) {
        static Cause of(Reason reason) {
            return new Cause(reason, List.of(), "", List.of());
        }
    }

    private final Cause cause;
    private final CallStack stack;
    private final Watches watches;
    private final Host host;
    private final Debuggee debuggee;
    private final Map<List<Object>, Shown> evaluated = new HashMap<>();

    Stop(Cause cause, CallStack stack, Watches watches, Host host, Debuggee debuggee) {
        this.cause = cause;
        this.stack = stack;
        this.watches = watches;
        this.host = host;
        this.debuggee = debuggee;
    }

    public Cause cause() {
        return cause;
    }

    /** The innermost first. */
    public List<Frame> frames() {
        return Stream.iterate(stack.top(), Optional::isPresent, frame -> frame.flatMap(Frame::caller))
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Of the forward operation whose derivative has failed, if that is what has happened and it is in the user's files. */
    public Optional<Span> backwardOperation() {
        return Optional.of(cause.message)
                .filter(message -> message.contains(Callers.GRADIENT))
                .flatMap(message -> FailurePlace.in(
                        message,
                        debuggee.sites().stream().map(site -> site.span().file())));
    }

    /** What has no name in the program: the operands of what failed, or the results of the call that has just returned. */
    public SequencedMap<String, Shown> unnamed() {
        SequencedMap<String, Shown> values = stack.results();
        cause.operands.forEach(operand -> values.put("operand " + (values.size() + 1), TensorView.of(operand)));
        return values;
    }

    /** An expression, or one of the names that {@link #unnamed} has. */
    public Shown evaluate(Frame frame, String text) {
        return evaluated.computeIfAbsent(
                List.of(frame, text),
                _ -> requireNonNullElseGet(
                        unnamed().get(text), () -> watches.evaluate(frame, text, new QuietHost(host))));
    }

    /** In the format that the path's ending names. */
    public void save(TensorView tensor, Path path) {
        try {
            host.save(
                    new Printed.Tensor(),
                    Template.of(path.toString()),
                    List.of(tensor.toArray(debuggee.program().precision())),
                    "the debugger");
        } catch (RunFailure failure) {
            throw new Refusal(
                    String.valueOf(failure.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
