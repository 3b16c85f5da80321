package dev.gearloop.connect.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Turn;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Begins and ends one session's turns, across its events. Each step can be repeated after a kill. */
final class HookTurns {
    private final HookEvent event;
    private final SessionHeader header;
    private final String harness;
    private final HookState state;
    private final Host host;

    HookTurns(HookEvent event, String harness, HookState state, Host host) {
        this.harness = harness;
        this.event = event;
        this.header = event.header();
        this.state = state;
        this.host = host;
    }

    /** Returns whether this very prompt has begun its turn already. */
    boolean hasBegun() throws IOException {
        return state.pending()
                .filter(turn -> turn.hasPrompt(prompt()) && turn.replies().isEmpty())
                .isPresent();
    }

    boolean hasAnyOpen() {
        return state.hasPending();
    }

    void begin() throws IOException {
        // An interrupted turn gets no Stop.
        endPending();
        Turn.Origin origin = state.lastTurn().scheduled().contains(digest(event.prompt()))
                ? Turn.Origin.SCHEDULE
                : event.flag("by_harness") ? Turn.Origin.HARNESS : Prompts.originOf(event.prompt(), harness);
        state.save(PendingTurn.begin(event, prompt(), here(), origin));
    }

    void endPending() throws IOException {
        state.dropThoseOfSubagents();
        Optional<PendingTurn> pending = state.pending();
        if (pending.isPresent()) {
            end(pending.get());
        }
    }

    /** Ends a turn that has no prompt of its own: the model went on after a Stop, or the user ran a shell command. */
    void endWithoutPrompt() throws IOException {
        if (!event.replies().isEmpty()) {
            boolean goesOn = event.flag("stop_hook_active") && !state.lastTurn().closed();
            end(PendingTurn.begin(event, "", here(), goesOn ? Turn.Origin.PERSON : Turn.Origin.HARNESS));
        }
    }

    private void end(PendingTurn pending) throws IOException {
        TranscriptTail tail = TranscriptTail.read(
                pending.prompt().isBlank() ? "" : event.text("transcript_path"),
                requireNonNullElse(pending.promptId(), ""),
                pending.prompt());
        // The transcript can lag behind the event.
        List<String> replies = Stream.concat(tail.replies().stream(), event.replies().stream())
                .map(String::strip)
                .map(host::withoutSecrets)
                .distinct()
                .toList();
        Provenance here = here();
        PendingTurn ended = pending.end(
                replies,
                tail.origin(),
                here,
                began -> began.restrictedTo(sessionAt(began).retention()));
        Provenance place = requireNonNull(ended.provenance());
        state.saveLastTurn(new HookState.LastTurn(
                scheduled(), ended.knownOrigin() != Turn.Origin.PERSON || place.retention() != here.retention()));
        if (place.retention() != Retention.NONE && !ended.toTurn().messages().isEmpty()) {
            // Saved first: if the disk is full, or this process is killed, the session's next event ends the turn.
            state.save(ended);
            sessionAt(place).endTurn(ended.toTurn(), ended.knownOrigin());
        }
        state.dropPending();
    }

    private String prompt() {
        return host.withoutSecrets(event.prompt());
    }

    private Set<String> scheduled() throws IOException {
        return event.json().has("session_crons")
                ? event.json()
                        .get("session_crons")
                        .valueStream()
                        .map(task -> digest(task.path("prompt").asString("")))
                        .collect(toSet())
                : state.lastTurn().scheduled();
    }

    /** Returns the place of this event, as the rules see it now. */
    private Provenance here() {
        return header.provenance().restrictedTo(header.describeTo(host).open().retention());
    }

    private HostSession sessionAt(Provenance place) {
        return HarnessNames.named(header.in(place.workingDirectory()).describeTo(host), harness)
                .restrictedTo(place.retention())
                .open();
    }

    private static String digest(String prompt) {
        return UUID.nameUUIDFromBytes(prompt.strip().getBytes(UTF_8)).toString();
    }
}
