package org.mg.dsl.ui.server;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;

/**
 * Keeps a language server running from the first message on. Callers never wait: their messages are queued for one
 * thread, which starts the server, writes to it, and replaces it when it dies.
 */
public final class ServerHost {
    private static final int MOST_DEATHS_A_MINUTE = 4;

    private final ExecutorService sender = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("Mountain Goat language client").daemon().factory());
    private final Notifications notifications;
    private final Consumer<ServerConnection> onConnected;
    private final Deque<Instant> recentDeaths = new ArrayDeque<>();
    private final IResourceChangeListener projectWatcher = event -> tellIfRunning(ServerConnection::sendProjects);

    private volatile @Nullable ServerConnection connection;
    private volatile ServerCapabilities capabilities = new ServerCapabilities();
    private volatile boolean stopped;
    private volatile boolean restartAsked;
    private @Nullable String whyUnavailable;

    public ServerHost(
            Consumer<ServerConnection> onConnected,
            Consumer<PublishDiagnosticsParams> onDiagnostics,
            Runnable onHintsChanged) {
        this.onConnected = onConnected;
        this.notifications = new Notifications(onDiagnostics, onHintsChanged);
    }

    public void start() {
        ResourcesPlugin.getWorkspace().addResourceChangeListener(projectWatcher, IResourceChangeEvent.POST_CHANGE);
    }

    public void stop() {
        stopped = true;
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(projectWatcher);
        kill();
    }

    /** Replaces the server, even one that hangs or could not be started. */
    public void restart() {
        Optional<ServerConnection> old = Optional.ofNullable(connection);
        restartAsked = true;
        old.ifPresent(ServerConnection::kill);
        sender.execute(this::connect);
    }

    public ServerCapabilities capabilities() {
        return capabilities;
    }

    public void tell(Consumer<ServerConnection> message) {
        sender.execute(() -> connect().ifPresent(message));
    }

    public void tellIfRunning(Consumer<ServerConnection> message) {
        sender.execute(() -> Optional.ofNullable(connection).ifPresent(message));
    }

    /** Cancelling the result cancels the request. */
    public <T> CompletableFuture<T> ask(Function<MgServer, CompletableFuture<T>> request) {
        var answer = new CompletableFuture<T>();
        sender.execute(() -> {
            if (!answer.isDone()) {
                connect().ifPresentOrElse(to -> send(to, request, answer), () -> refuse(answer));
            }
        });
        return answer;
    }

    private <T> void send(
            ServerConnection to, Function<MgServer, CompletableFuture<T>> request, CompletableFuture<T> answer) {
        CompletableFuture<T> sent = request.apply(to.server());
        to.forward(sent, answer);
        Answers.whenDone(answer, (value, failure) -> {
            if (!sent.isDone()) {
                sender.execute(() -> sent.cancel(true));
            }
        });
    }

    private void refuse(CompletableFuture<?> answer) {
        answer.completeExceptionally(
                new ServerException(requireNonNullElse(whyUnavailable, "The language server is not running.")));
    }

    private void kill() {
        Optional.ofNullable(connection).ifPresent(ServerConnection::kill);
    }

    private Optional<ServerConnection> connect() {
        if (restartAsked) {
            restartAsked = false;
            kill();
            connection = null;
            whyUnavailable = null;
            recentDeaths.clear();
        }
        if (connection == null && whyUnavailable == null && !stopped) {
            try {
                launch();
            } catch (IOException e) {
                giveUp("could not start", ServerException.describe(e));
            }
        }
        return Optional.ofNullable(connection);
    }

    private void launch() throws IOException {
        var fresh = new ServerConnection(notifications);
        connection = fresh;
        try {
            capabilities = fresh.initialize();
        } catch (ServerException e) {
            fresh.kill();
            if (isCurrent(fresh)) {
                giveUp(
                        "could not start",
                        fresh.lastWords().isBlank() ? ServerException.describe(e) : fresh.lastWords());
            }
            return;
        }
        fresh.whenEnded(() -> sender.execute(() -> replace(fresh)));
        onConnected.accept(fresh);
    }

    private void replace(ServerConnection dead) {
        if (!isCurrent(dead)) {
            return;
        }
        connection = null;
        Instant now = Instant.now();
        recentDeaths.add(now);
        recentDeaths.removeIf(death -> death.isBefore(now.minus(Duration.ofMinutes(1))));
        if (recentDeaths.size() > MOST_DEATHS_A_MINUTE) {
            giveUp("keeps stopping", dead.lastWords());
        }
        connect();
    }

    /** False for a process that was ended on purpose. */
    private boolean isCurrent(ServerConnection candidate) {
        return candidate.equals(connection) && !stopped && !restartAsked;
    }

    private void giveUp(String what, String details) {
        connection = null;
        whyUnavailable = "The Mountain Goat language server " + what + ".";
        String advice =
                "You can still edit and save. Preferences > Mountain Goat chooses the compiler, and restarts it.";
        Ui.showError(
                "Mountain Goat",
                Stream.of(whyUnavailable, details, advice)
                        .filter(part -> !part.isBlank())
                        .collect(joining("\n\n")));
    }
}
