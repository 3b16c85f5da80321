package dev.gearloop.core.conversation;

import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.model.Models;
import dev.gearloop.host.Host;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/** What every conversation of a harness shares. */
public record ConversationServices(
        Host host, Models models, SessionFolder sessions, Clock clock, Pause pause, Consumer<String> problems) {
    /** Waits between two attempts. */
    public interface Pause {
        void take(Duration length) throws InterruptedException;
    }
}
