package org.mg.dsl.ui.feeds;

import java.nio.file.Path;

/** A folder in which the runs of one source leave their pictures and their profile. */
public record Feed(Path source, Path folder) {
    /** Tells {@code mgc run} the folder. */
    public static final String VARIABLE = "MG_FEED";

    /** Live values have a feed of their own, since they run beside other runs. */
    public enum Use {
        RUN,
        LIVE
    }

    /** It is called on the UI thread. */
    public interface Observer {
        default void emptied(Feed feed) {}

        void written(Feed feed, Path file);
    }
}
