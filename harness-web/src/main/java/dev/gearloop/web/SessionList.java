package dev.gearloop.web;

import static java.util.stream.Collectors.joining;

import dev.gearloop.api.Turn;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.support.Texts;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The sessions as the page lists them. Thread-safe. */
final class SessionList {
    private static final int MAX_LISTED = 100;
    private static final int EXCERPT_MARGIN = 40;
    // Every open page asks, and each answer reads a line of every session.
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    /**
     * One session.
     *
     * @param title empty until something is said in it
     * @param excerpt in a search, where it has the words
     */
    record Line(String id, String title, Instant changedAt, String excerpt) {}

    private final SessionFolder folder;
    private @Nullable List<Line> latest;
    private long readAt;

    SessionList(SessionFolder folder) {
        this.folder = folder;
    }

    synchronized List<Line> latest() throws IOException {
        if (latest == null || System.nanoTime() - readAt > FRESH_NANOS) {
            latest = search("");
            readAt = System.nanoTime();
        }
        return latest;
    }

    synchronized void changed() {
        latest = null;
    }

    /** Returns the latest sessions that have each word of a query, in their title or in what was said. */
    List<Line> search(String query) throws IOException {
        List<String> words = List.of(StringUtils.split(query));
        List<Line> found = new ArrayList<>();
        for (SessionFolder.Summary session : folder.summaries()) {
            if (found.size() == MAX_LISTED) {
                break;
            }
            try {
                match(session, words).ifPresent(found::add);
            } catch (FileNotFoundException stoppedMeanwhile) {
                // It has left the list.
            }
        }
        return found;
    }

    private Optional<Line> match(SessionFolder.Summary session, List<String> words) throws IOException {
        String id = session.header().id();
        String title = folder.title(id).orElse("");
        List<String> missing = words.stream()
                .filter(word -> !Strings.CI.contains(title.isEmpty() ? id : title, word))
                .toList();
        if (missing.isEmpty()) {
            return Optional.of(new Line(id, title, session.changedAt(), ""));
        }
        String said = folder.read(id).stream()
                .flatMap(saved -> saved.turns().stream())
                .flatMap(turn -> turn.messages().stream())
                .map(Turn.Message::text)
                .collect(joining(" "));
        if (!missing.stream().allMatch(word -> Strings.CI.contains(said, word))) {
            return Optional.empty();
        }
        int start = Texts.boundary(said, Math.max(0, Strings.CI.indexOf(said, missing.get(0)) - EXCERPT_MARGIN));
        return Optional.of(new Line(
                id,
                title,
                session.changedAt(),
                (start > 0 ? "…" : "") + Texts.oneLine(said.substring(start), 3 * EXCERPT_MARGIN)));
    }
}
