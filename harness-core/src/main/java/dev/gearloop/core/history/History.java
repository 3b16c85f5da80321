package dev.gearloop.core.history;

import dev.gearloop.api.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Everything that a session's file says. Not thread-safe. */
public final class History {
    private final List<Message> messages = new ArrayList<>();
    private final Map<String, List<Message>> messagesByTurn = new HashMap<>();
    private final Map<String, TurnMark> marks = new LinkedHashMap<>();
    private final List<TokenCount> requests = new ArrayList<>();

    public void add(SessionLog.Line line) {
        if (line.message() != null) {
            messages.add(line.message());
            messagesByTurn
                    .computeIfAbsent(line.message().turnId(), id -> new ArrayList<>())
                    .add(line.message());
        }
        if (line.mark() != null) {
            marks.put(line.mark().turnId(), line.mark());
        }
        if (line.tokens() != null) {
            requests.add(line.tokens());
        }
    }

    /** Returns the tokens of each request whose provider counted them. */
    public List<TokenCount> requests() {
        return List.copyOf(requests);
    }

    public List<TurnMark> marks() {
        return List.copyOf(marks.values());
    }

    /** Returns the turns that have ended or are ending, without those whose prompt was withheld. */
    public List<Turn> endedTurns(Set<String> ending) {
        return marks.values().stream()
                .filter(mark -> (mark.owner() == null || ending.contains(mark.turnId()))
                        && !mark.delivery().isWithheld())
                .map(mark -> turn(mark.turnId()))
                .toList();
    }

    /** Returns what was said in a turn. Half a reply could say the opposite of the whole, so it is left out. */
    public Turn turn(String id) {
        List<Turn.Message> said = new ArrayList<>();
        for (Message message : messagesByTurn.getOrDefault(id, List.of())) {
            Turn.Speaker speaker = switch (message.role()) {
                case USER -> Turn.Speaker.USER;
                case SCHEDULER -> Turn.Speaker.SCHEDULER;
                case ASSISTANT -> Turn.Speaker.ASSISTANT;
                default -> null;
            };
            if (speaker != null && !message.failed() && !message.text().isBlank()) {
                said.add(new Turn.Message(speaker, message.text(), message.at()));
            }
        }
        return new Turn(id, said);
    }

    /** Returns a turn's tool calls that have no result. */
    public List<ToolRequest> unanswered(String turnId) {
        List<ToolRequest> open = new ArrayList<>();
        for (Message message : messagesByTurn.getOrDefault(turnId, List.of())) {
            if (message.role() == Message.Role.TOOL) {
                message.toolCalls().forEach(open::remove);
            } else {
                open.addAll(message.toolCalls());
            }
        }
        return open;
    }

    /** Returns the latest summary and what it does not replace. */
    public List<Message> forModel() {
        int summary = messages.size() - 1;
        while (summary >= 0 && messages.get(summary).role() != Message.Role.SUMMARY) {
            summary--;
        }
        List<Message> kept = new ArrayList<>();
        if (summary >= 0) {
            String keepFrom = messages.get(summary).keepFrom();
            kept.add(messages.get(summary));
            // Plugins add their context afresh after a compaction.
            messages.subList(0, summary).stream()
                    .dropWhile(message -> !message.id().equals(keepFrom))
                    .filter(message -> message.role() != Message.Role.CONTEXT && message.role() != Message.Role.SUMMARY)
                    .forEach(kept::add);
        }
        kept.addAll(messages.subList(summary + 1, messages.size()));
        kept.removeIf(message -> message.role() == Message.Role.NOTICE || (message.isPrompt() && isWithheld(message)));
        return kept;
    }

    private boolean isWithheld(Message prompt) {
        TurnMark mark = marks.get(prompt.turnId());
        return mark != null && mark.delivery().isWithheld();
    }
}
