package org.mg.dsl.ui.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;

/** Makes the feeds, and tells when a run has written to one. */
public final class Feeds {
    private static final Feeds INSTANCE = new Feeds();

    private final List<Feed.Observer> observers = new CopyOnWriteArrayList<>();
    private final Map<Path, Feed> byFolder = new ConcurrentHashMap<>();
    private @Nullable WatchService watcher;

    private Feeds() {}

    public static Feeds get() {
        return INSTANCE;
    }

    public void addObserver(Feed.Observer observer) {
        observers.add(observer);
    }

    public void removeObserver(Feed.Observer observer) {
        observers.remove(observer);
    }

    public synchronized Feed emptied(Path source, Feed.Use use) throws CoreException {
        String name =
                UUID.nameUUIDFromBytes((use + " " + source).getBytes(UTF_8)).toString();
        var feed = new Feed(source, root().resolve(name));
        try (Stream<Path> files = Files.list(Files.createDirectories(feed.folder()))) {
            for (Path file : files.toList()) {
                Files.deleteIfExists(file);
            }
            feed.folder()
                    .register(watcher(), StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
        } catch (IOException e) {
            throw new CoreException(Status.error("Cannot make a folder for the program's pictures.", e));
        }
        byFolder.put(feed.folder(), feed);
        Ui.later(() -> observers.forEach(observer -> observer.emptied(feed)));
        return feed;
    }

    public synchronized void stop() throws IOException, CoreException {
        if (watcher != null) {
            watcher.close();
        }
        EFS.getLocalFileSystem().getStore(root().toUri()).delete(EFS.NONE, null);
    }

    private static Path root() {
        return MgPlugin.get().getStateLocation().append("feeds").toPath();
    }

    private WatchService watcher() throws IOException {
        if (watcher == null) {
            WatchService started = FileSystems.getDefault().newWatchService();
            Thread.ofVirtual().start(() -> watch(started));
            watcher = started;
        }
        return watcher;
    }

    private void watch(WatchService service) {
        try {
            while (true) {
                WatchKey key = service.take();
                Feed feed = byFolder.get(key.watchable());
                for (WatchEvent<?> event : key.pollEvents()) {
                    if (feed != null && event.context() instanceof Path name) {
                        Ui.later(() -> observers.forEach(
                                observer -> observer.written(feed, feed.folder().resolve(name))));
                    }
                }
                key.reset();
            }
        } catch (InterruptedException | ClosedWatchServiceException stopped) {
            // The workbench is closing.
        }
    }
}
