package dev.gearloop.tasks.model;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a task stands.  */
public enum State {
    ACTIVE("It is scheduled.", "Nothing to do."),
    PENDING("It is backed up, but not scheduled.", "Restore arms it."),
    PAUSED("It does not run.", "Resume lifts that."),
    STOPPED("Its session was stopped.", "Restore arms it, as does the next start."),
    FAILED(
            "Its last run failed, or it is more than six hours overdue.",
            "Keep a harness with a model running, or if schedule_list shows a failed run, run or edit it."),
    ORPHANED("Its session is gone.", "Delete it, then restore it by title into another session."),
    SKIPPED("This version does not know its kind or rule.", "Upgrade, or mend its file."),
    DONE("It has run, and will not run again.", "Schedule a new one."),
    DELETED("It was deleted on purpose, or replaced by an edit.", "Restore it by title to bring it back.");

    private final String meaning;
    private final String wayOut;

    State(String meaning, String wayOut) {
        this.meaning = meaning;
        this.wayOut = wayOut;
    }

    public static Optional<State> parse(String text) {
        return Stream.of(values())
                .filter(state -> state.name().equalsIgnoreCase(text.strip()))
                .findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String explanation() {
        return meaning + " " + wayOut;
    }

    public boolean isOver() {
        return this == DONE || this == DELETED;
    }
}
