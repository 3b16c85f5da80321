package dev.gearloop.host.adapter;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Step;
import dev.gearloop.api.Turn;
import dev.gearloop.host.StepContext;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One prompt, until its last reply. Thread-safe. */
public final class OpenTurn {

    // By how many messages the request had after the user's.
    private final SortedMap<Integer, List<String>> context = new TreeMap<>();
    private final StringBuilder reply = new StringBuilder();
    private final Conversation conversation;
    private final Turn.Message prompt;
    private @Nullable String sentText;
    private boolean hasEnded;

    OpenTurn(Conversation conversation, Turn.Message prompt) {
        this.conversation = conversation;
        this.prompt = prompt;
    }

    public List<ToolDescriptor> tools() {
        return conversation.session().tools();
    }

    /** Some models send no arguments at all for a tool that has none. */
    public ToolResult call(String tool, @Nullable String arguments) {
        return conversation.session().call(tool, arguments == null || arguments.isBlank() ? "{}" : arguments);
    }

    /** Runs the step hooks, and returns a model request's messages with all the plugins' context in them. */
    public synchronized <M> List<M> beforeRequest(List<M> request, MessageFormat<M> format) {
        List<M> messages = new ArrayList<>(request);
        int user = IntStream.range(0, messages.size())
                .filter(index -> format.userText(messages.get(index)).isPresent())
                .max()
                .orElse(-1);
        boolean isFirst = sentText == null;
        if (isFirst) {
            sentText = user < 0 ? "" : format.userText(messages.get(user)).orElseThrow();
        }
        List<String> added =
                conversation.step(messages, user, format, allContext(), () -> isFirst ? firstStep() : laterStep());
        if (!added.isEmpty()) {
            context.computeIfAbsent(messages.size() - 1 - user, offset -> new ArrayList<>())
                    .addAll(added);
        }
        if (user < 0) {
            // A long run of tool calls has pushed the prompt itself out of the window.
            Optional.of(join(allContext()))
                    .filter(text -> !text.isEmpty())
                    .map(format::userMessage)
                    .ifPresent(messages::add);
            return messages;
        }
        int inserted = 0;
        for (Map.Entry<Integer, List<String>> text : context.entrySet()) {
            if (text.getKey() == 0) {
                messages.set(user, format.withText(messages.get(user), join(text.getValue())));
            } else {
                messages.add(
                        Math.min(messages.size(), user + text.getKey() + ++inserted),
                        format.userMessage(join(text.getValue())));
            }
        }
        return messages;
    }

    /** Takes a reply, or the next piece of one that is streamed. */
    public synchronized void replied(@Nullable String text) {
        reply.append(requireNonNullElse(text, ""));
    }

    /** Runs the turn-end hooks with what was said, also if the turn failed. Only the first call counts. */
    public synchronized void end() {
        if (hasEnded) {
            return;
        }
        hasEnded = true;
        try {
            conversation.ended(this, requireNonNullElse(sentText, prompt.text()), allContext());
        } finally {
            // That may fail in the application's chat memory, and what was said must be kept all the same.
            runTurnEndHooks();
        }
    }

    private void runTurnEndHooks() {
        Turn.Message answer =
                new Turn.Message(Turn.Speaker.ASSISTANT, reply.toString().strip(), conversation.touch());
        // A refused turn must not make its customer an owner of the session.
        if (conversation.ownership() != Conversation.Ownership.REFUSED) {
            conversation
                    .session()
                    .endTurn(new Turn(
                            UUID.randomUUID().toString(),
                            answer.text().isEmpty() ? List.of(prompt) : List.of(prompt, answer)));
        }
    }

    private StepContext firstStep() {
        return conversation
                .session()
                .step(
                        prompt.speaker() == Turn.Speaker.SCHEDULER ? Step.Cause.SCHEDULED : Step.Cause.PROMPT,
                        prompt.text());
    }

    private StepContext laterStep() {
        return conversation.session().stepWithoutPrompt(Step.Cause.CONTINUATION);
    }

    private List<String> allContext() {
        return context.values().stream().flatMap(List::stream).toList();
    }

    static String join(List<String> items) {
        return String.join("\n\n", items);
    }
}
