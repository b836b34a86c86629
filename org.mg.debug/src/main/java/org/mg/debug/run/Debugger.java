package org.mg.debug.run;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.mg.codegen.passes.NanChecks;
import org.mg.debug.run.Stop.Cause;
import org.mg.debug.run.Stop.Reason;
import org.mg.dsl.check.body.Site;
import org.mg.runtime.Capture;
import org.mg.runtime.Host;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.Observer;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;

/** Runs a program, and stops it where the user wants. To go back, it runs the program again as far as that moment. */
public final class Debugger {
    public enum Motion {
        CONTINUE,
        STEP_OVER,
        STEP_IN,
        STEP_OUT,
        STEP_BACK,
        REVERSE_CONTINUE
    }

    /** It is called on the program's thread. */
    public interface Listener {
        void stopped(Stop stop);

        void logged(String message);
    }

    /** Ends a run, so that another can begin. */
    private static final class Rewind extends RuntimeException {
        private static final long serialVersionUID = 1;

        Rewind() {
            super(null, null, false, false);
        }
    }

    private final Debuggee debuggee;
    private final Listener listener;
    private final Watches watches;
    private final Breakpoints breakpoints;
    private final Effects effects;
    private final CallStack stack = new CallStack();

    // An editor's thread writes these.
    private final BlockingQueue<Function<Stop, Optional<Motion>>> requests = new LinkedBlockingQueue<>();
    private volatile boolean isStopped;
    private volatile boolean isToPause;
    private volatile boolean isAbandonedByUser;
    private volatile boolean stopsAtNan = true;
    private volatile boolean stopsAtFailure = true;

    private Goal goal = new Goal.Onward();
    private long farthest;

    public Debugger(Debuggee debuggee, Listener listener) {
        this.debuggee = debuggee;
        this.listener = listener;
        this.watches = new Watches(debuggee.program().precision());
        this.breakpoints = new Breakpoints(debuggee, watches);
        this.effects = new Effects(debuggee);
    }

    public Breakpoints breakpoints() {
        return breakpoints;
    }

    /** The checks for NaN are compiled in only if they are wanted when the run starts. */
    public void stopAt(boolean failures, boolean nan) {
        stopsAtFailure = failures;
        stopsAtNan = nan;
    }

    public void pause() {
        isToPause = !isStopped;
    }

    /** The program does nothing more after its next probe. */
    public void abandon() {
        isAbandonedByUser = true;
    }

    /** Has the program's thread answer. */
    public <T> CompletableFuture<T> ask(Function<Stop, T> question) {
        requireStopped();
        CompletableFuture<T> answer = new CompletableFuture<>();
        requests.add(stop -> {
            var _ = answer.completeAsync(() -> question.apply(stop), Runnable::run);
            return Optional.empty();
        });
        return answer;
    }

    /** Refuses at once if the program is running. It goes on when the result is run. */
    public Runnable resume(Motion motion) {
        requireStopped();
        isStopped = false;
        return () -> requests.add(_ -> Optional.of(motion));
    }

    private void requireStopped() {
        if (!isStopped) {
            throw new Refusal("the program is not stopped");
        }
    }

    /** Compiles the program and runs it to its end, on this thread. A failed check is thrown once the user has gone on. */
    public void run(OutputStream out, Optional<Path> feed, boolean stopsAtEntry) {
        goal = stopsAtEntry ? new Goal.Moment(0, Cause.of(Reason.ENTRY)) : goal;
        try (NativeLibrary library = debuggee.compile(stopsAtNan);
                NativeRuntime helper = debuggee.open(library, OutputStream.nullOutputStream(), Optional.empty())) {
            while (!new Run(helper, out).reachesTheEnd(library, feed)) {
                effects.restart();
            }
        }
    }

    /** One run from the start. */
    private final class Run extends OutputStream implements Observer {
        private final Host host;
        private final OutputStream out;
        private final Map<Breakpoint, Long> hits = new HashMap<>();
        private List<Capture> failedOperands = List.of();
        private boolean hasPassedNan;
        private boolean isAbandoned;

        Run(Host host, OutputStream out) {
            this.host = host;
            this.out = out;
        }

        boolean reachesTheEnd(NativeLibrary library, Optional<Path> feed) {
            try (NativeRuntime runtime = debuggee.open(library, this, feed)) {
                runtime.observe(this, 0);
                try {
                    runToTheEnd(runtime);
                    return true;
                } catch (Rewind _) {
                    isAbandoned = true;
                    return false;
                } finally {
                    stack.clear();
                }
            }
        }

        private void runToTheEnd(NativeRuntime runtime) {
            try {
                runtime.runProgram();
                finishSearch();
            } catch (RunFailure failure) {
                finishSearch();
                String message = String.valueOf(failure.getMessage());
                if ((stopsAtFailure || isNan(message)) && stack.top().isPresent()) {
                    stop(new Cause(Reason.FAILURE, List.of(), message, failedOperands));
                }
                if (isNan(message)) {
                    rewind(new Goal.PastNan(goal));
                }
                throw failure;
            }
        }

        private void finishSearch() {
            if (goal instanceof Goal.EarlierBreakpoint search) {
                rewind(search.found());
            }
        }

        @Override
        public void probe(int number, List<Capture> values) {
            while (isAbandonedByUser) {
                LockSupport.park();
            }
            Site site = debuggee.sites().get(number);
            stack.reach(site, values);
            boolean isNew = stack.moment() > farthest;
            farthest = Math.max(farthest, stack.moment());
            boolean isStatement = CallStack.startsStatement(site);
            if (!isStatement && site.kind() != Site.Kind.RETURN) {
                return;
            } else if (goal instanceof Goal.EarlierBreakpoint search && stack.moment() >= search.before()) {
                finishSearch();
            }
            Optional<Cause> hit = hit(site, isNew);
            if (isToPause && isStatement) {
                stop(Cause.of(Reason.PAUSE));
            } else {
                reasonToStop(isStatement, hit).ifPresent(this::stop);
            }
        }

        private Optional<Cause> reasonToStop(boolean isStatement, Optional<Cause> hit) {
            int depth = stack.depth();
            return switch (goal) {
                case Goal.Onward _ -> hit;
                case Goal.Statement(int from) -> hit.or(() -> stepIf(depth < from || (isStatement && depth == from)));
                case Goal.Inward(int from) -> hit.or(() -> stepIf(depth < from || isStatement));
                case Goal.Outward(int from) -> hit.or(() -> stepIf(depth < from));
                case Goal.Moment(long moment, Cause cause) -> Optional.of(cause).filter(_ -> stack.moment() >= moment);
                case Goal.EarlierBreakpoint(long before, var _) -> {
                    hit.ifPresent(
                            cause -> goal = new Goal.EarlierBreakpoint(before, new Goal.Moment(stack.moment(), cause)));
                    yield Optional.empty();
                }
                case Goal.PastNan _ -> Optional.empty();
            };
        }

        private static Optional<Cause> stepIf(boolean hasArrived) {
            return hasArrived ? Optional.of(Cause.of(Reason.STEP)) : Optional.empty();
        }

        /** Counts the hits, and shows the log messages that have not been shown in an earlier run. */
        private Optional<Cause> hit(Site site, boolean isNew) {
            List<Breakpoint> here = breakpoints.at(site);
            if (here.isEmpty()) {
                return Optional.empty();
            }
            Frame frame = stack.top().orElseThrow();
            Host quiet = new QuietHost(host);
            List<Breakpoint> stopping = new ArrayList<>();
            for (Breakpoint breakpoint : here) {
                String condition = breakpoint.condition();
                try {
                    if ((condition.isBlank() || watches.holds(frame, condition, quiet))
                            && breakpoint.actsOn(hits.merge(breakpoint, 1L, Long::sum))) {
                        if (breakpoint.log().isEmpty()) {
                            stopping.add(breakpoint);
                        } else if (isNew) {
                            listener.logged(watches.fill(frame, breakpoint.log(), quiet));
                        }
                    }
                } catch (Refusal refusal) {
                    String message = "the condition '" + condition + "' failed: " + refusal.getMessage();
                    return Optional.of(new Cause(Reason.BREAKPOINT, List.of(breakpoint), message, List.of()));
                }
            }
            return Optional.of(new Cause(Reason.BREAKPOINT, stopping, "", List.of()))
                    .filter(_ -> !stopping.isEmpty());
        }

        /** Answers questions until the user goes on. */
        private void stop(Cause cause) {
            Stop stop = new Stop(cause, stack, watches, host, debuggee);
            isToPause = false;
            isStopped = true;
            listener.stopped(stop);
            Optional<Motion> motion = Optional.empty();
            while (motion.isEmpty()) {
                motion = Uninterruptibles.takeUninterruptibly(requests).apply(stop);
            }
            boolean hasFailed = cause.reason() == Reason.FAILURE;
            Goal next = switch (motion.orElseThrow()) {
                case CONTINUE -> new Goal.Onward();
                case STEP_OVER -> new Goal.Statement(stack.depth());
                case STEP_IN -> new Goal.Inward(stack.depth());
                case STEP_OUT -> new Goal.Outward(stack.depth());
                case STEP_BACK -> new Goal.Moment(stack.momentBefore(hasFailed), Cause.of(Reason.STEP));
                case REVERSE_CONTINUE ->
                    new Goal.EarlierBreakpoint(
                            stack.moment() + (hasFailed ? 1 : 0), new Goal.Moment(0, Cause.of(Reason.ENTRY)));
            };
            goal = next;
            if (next instanceof Goal.Replay replay) {
                rewind(replay);
            }
        }

        private void rewind(Goal.Replay next) {
            goal = next;
            throw new Rewind();
        }

        @Override
        public boolean fails(String message, List<Capture> operands) {
            if (isNan(message) && (hasPassedNan || !stopsAtNan || goal instanceof Goal.Replay)) {
                hasPassedNan = true;
                goal = goal instanceof Goal.PastNan(Goal then) ? then : goal;
                operands.forEach(Capture::discard);
                return false;
            }
            failedOperands = operands;
            return true;
        }

        private static boolean isNan(String message) {
            return message.startsWith(NanChecks.HEADLINE);
        }

        @Override
        public boolean prints() {
            return effects.isNewPrint();
        }

        @Override
        public boolean saves(String path) {
            return effects.isNewSave();
        }

        @Override
        public Optional<Capture> recall(String path, String member) {
            return effects.recall(path, member);
        }

        @Override
        public void loaded(String path, String member, Capture contents) {
            effects.loaded(path, member, contents);
        }

        @Override
        public void write(int character) throws IOException {
            write(new byte[] {(byte) character}, 0, 1);
        }

        /** A run that closes shows its growing pictures, which only the last is to do. */
        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            if (!isAbandoned) {
                out.write(bytes, offset, count);
            }
        }
    }
}
