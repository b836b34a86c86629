package org.mg.dsl.ui.feeds;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;

/** Knows which run drew last. A run's first picture opens the Pictures view; if the user closes it, the rest do not. */
public final class LatestPictures implements Feed.Observer {
    private static @Nullable Feed latest;

    private final Set<Feed> yetToDraw = new HashSet<>();

    static Optional<Feed> feed() {
        return Optional.ofNullable(latest);
    }

    @Override
    public void emptied(Feed feed) {
        yetToDraw.add(feed);
    }

    @Override
    public void written(Feed feed, Path file) {
        if (file.toString().endsWith(".picture") && yetToDraw.remove(feed)) {
            latest = feed;
            Ui.bringIntoSight(PicturesView.ID);
        }
    }
}
