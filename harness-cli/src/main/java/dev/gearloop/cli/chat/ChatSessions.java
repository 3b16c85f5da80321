package dev.gearloop.cli.chat;

import static java.util.Objects.requireNonNull;

import dev.gearloop.api.SessionService;
import dev.gearloop.core.Harness;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.core.view.MessageView;
import dev.gearloop.core.view.TurnView;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The session on screen, and the ways to change it. */
final class ChatSessions {
    private static final int TURNS_RECAPPED = 3;

    private final Harness harness;
    private final Screen screen;
    private final List<Conversation> unnamed = new ArrayList<>();
    private volatile @Nullable Conversation current;

    ChatSessions(Harness harness, Screen screen) {
        this.harness = harness;
        this.screen = screen;
        harness.conversations()
                .onOpen(conversation -> conversation
                        .transcript()
                        .subscribe(new TurnPrinter(
                                screen, conversation.header().id(), () -> conversation.equals(current))));
    }

    Conversation current() {
        return requireNonNull(current);
    }

    /** Resumes a session, or starts one under that name. */
    void open(String name) throws IOException {
        show(harness.conversations().open(SessionHeader.main(name, Path.of(""))));
    }

    void openNew() throws IOException {
        Conversation conversation =
                harness.conversations().open(SessionHeader.main(SessionHeader.newName(), Path.of("")));
        unnamed.add(conversation);
        show(conversation);
    }

    private void show(Conversation conversation) throws IOException {
        List<TurnView> turns = conversation.transcript().turns();
        for (TurnView turn : turns.subList(Math.max(0, turns.size() - TURNS_RECAPPED), turns.size())) {
            turn.messages().forEach(this::recap);
        }
        current = conversation;
        conversation.start();
        harness.announceTaskNews(conversation);
    }

    /** Resumes this folder's last session, or starts its first. */
    void openLatest() throws IOException {
        Optional<String> latest = harness.sessions().latestIn(Path.of("").toAbsolutePath());
        if (latest.isPresent()) {
            open(latest.get());
        } else {
            screen.note("This folder has no session yet, so this is a new one.");
            openNew();
        }
    }

    void rename(String title) throws IOException {
        String id = current().header().id();
        harness.sessions().rename(id, title);
        unnamed.remove(current());
        screen.note("Session " + id
                + harness.sessions().title(id).map(name -> ": " + name).orElse(""));
    }

    String list() throws IOException {
        StringJoiner lines = new StringJoiner("\n");
        for (SessionFolder.Summary session : harness.sessions().summaries()) {
            lines.add(line(session)
                    + harness.sessions()
                            .title(session.header().id())
                            .map(title -> "  " + title)
                            .orElse(""));
        }
        return lines.toString();
    }

    private String line(SessionFolder.Summary session) {
        String id = session.header().id();
        String mark = id.equals(current().header().id()) ? "* " : "  ";
        LocalDateTime changedAt = LocalDateTime.ofInstant(session.changedAt(), ZoneId.systemDefault())
                .truncatedTo(ChronoUnit.MINUTES);
        return mark + id + "  " + changedAt + "  " + session.header().workingDirectory();
    }

    void stop(String name) throws IOException {
        if (harness.sessions().presence(name) != SessionService.Presence.PRESENT) {
            throw new UsageException(
                    "Name the session to stop for good, which deletes its messages and its scheduled tasks. /sessions lists them");
        }
        harness.stop(name);
        screen.note(
                "Stopped " + name
                        + ". If its scheduled tasks were backed up, they may be restored at the next start; schedule_delete ends one for good.");
        if (name.equals(current().header().id())) {
            openNew();
        }
    }

    /** Deletes the sessions that nobody named, wrote in or scheduled anything for. */
    void discardUnused() throws IOException {
        for (Conversation conversation : unnamed) {
            String id = conversation.header().id();
            if (!conversation.isUsed() && !mayOwnTasks(id)) {
                harness.sessions().delete(id);
            }
        }
    }

    private boolean mayOwnTasks(String id) {
        try {
            return harness.schedule().catalog().stream()
                    .anyMatch(task -> task.sessionId().equals(id));
        } catch (IOException unknown) {
            return true;
        }
    }

    private void recap(MessageView message) {
        switch (message.kind()) {
            case USER, SCHEDULED -> screen.note("> " + message.text());
            case REPLY, NOTICE -> screen.note(message.text());
            default -> {}
        }
    }
}
