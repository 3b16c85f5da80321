package dev.gearloop.cli.chat;

import static java.util.Objects.requireNonNull;

import dev.gearloop.core.history.ToolRequest;
import dev.gearloop.core.view.MessageView;
import dev.gearloop.core.view.TurnStatus;
import dev.gearloop.core.view.TurnView;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Prints the patches of one conversation. Of one that is not on screen, only the replies. */
final class TurnPrinter implements Consumer<TurnView> {
    private static final int MAX_ARGUMENTS_SHOWN = 160;
    private static final int MAX_RESULT_SHOWN = 600;

    private final Screen screen;
    private final String sessionId;
    private final BooleanSupplier onScreen;
    private final Map<String, Integer> streamed = new HashMap<>();
    private final Set<String> announced = new HashSet<>();
    private Optional<String> lastNote = Optional.empty();

    TurnPrinter(Screen screen, String sessionId, BooleanSupplier onScreen) {
        this.screen = screen;
        this.sessionId = sessionId;
        this.onScreen = onScreen;
    }

    @Override
    public synchronized void accept(TurnView patch) {
        for (MessageView message : patch.messages()) {
            if (onScreen.getAsBoolean()) {
                print(message);
            } else if (!message.partial()
                    && (message.kind() == MessageView.Kind.REPLY || message.kind() == MessageView.Kind.NOTICE)) {
                screen.print("[" + sessionId + "] " + message.text() + "\n");
            }
        }
        if (patch.status() != null && onScreen.getAsBoolean()) {
            Optional<String> note = describe(patch.status());
            note.filter(text -> requireNonNull(patch.status()).phase() == null || !note.equals(lastNote))
                    .ifPresent(screen::note);
            lastNote = note;
        }
    }

    private void print(MessageView message) {
        switch (message.kind()) {
            case REPLY, COMMENTARY -> stream(message);
            case TOOL -> tool(message, requireNonNull(message.call()));
            case THINKING -> once(message, "Thinking…");
            case SCHEDULED -> once(message, "Scheduled: " + message.text());
            case REPORT -> once(message, StringUtils.abbreviate(message.text(), MAX_RESULT_SHOWN));
            case NOTICE -> screen.print(message.text() + "\n");
            case USER, SYSTEM -> {}
        }
    }

    private void stream(MessageView message) {
        String rest = StringUtils.substring(message.text(), streamed.getOrDefault(message.id(), 0));
        if (!message.partial()) {
            streamed.remove(message.id());
            screen.print(rest + "\n");
        } else if (!screen.isReading()) {
            streamed.put(message.id(), message.text().length());
            screen.print(rest);
        }
    }

    private void tool(MessageView message, ToolRequest call) {
        once(message, "→ " + call.tool() + " " + StringUtils.abbreviate(call.arguments(), MAX_ARGUMENTS_SHOWN));
        if (!message.partial()) {
            screen.note(Optional.ofNullable(message.meta())
                    .flatMap(new CardText(screen.width(), ZoneId.systemDefault())::draw)
                    .orElse(StringUtils.abbreviate(message.text(), MAX_RESULT_SHOWN)));
        }
    }

    private void once(MessageView message, String line) {
        if (announced.add(message.id())) {
            screen.note(line);
        }
    }

    private static Optional<String> describe(TurnStatus status) {
        if (status.phase() == null) {
            return switch (status.delivery()) {
                case NOT_SENT -> Optional.of("Your message was not sent.");
                case UNCERTAIN ->
                    Optional.of("It is uncertain whether your message arrived. It will not be sent again.");
                default -> Optional.empty();
            };
        }
        return switch (status.phase()) {
            case BACKGROUND -> Optional.of("Waiting in the background for: " + String.join(", ", status.waitingFor()));
            case RETRYING -> Optional.of("The model is busy; trying again…");
            case COMPACTING -> Optional.of("Summarising earlier messages…");
            default -> Optional.empty();
        };
    }
}
