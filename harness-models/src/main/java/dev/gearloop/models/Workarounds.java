package dev.gearloop.models;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a model's refusals have shown that it needs. No server says beforehand what it takes, and one message that it
 * cannot read must not end a conversation for good.
 *
 * @param withoutFiles the ids of the messages whose attachments it refused
 * @param withoutReasoning the ids of the replies whose reasoning state it refused
 */
record Workarounds(Set<String> withoutFiles, Set<String> withoutReasoning, Set<Quirk> quirks) {
    static final Workarounds NONE = new Workarounds(Set.of(), Set.of(), Set.of());

    private static final Pattern ABOUT_FILES = Pattern.compile("(?i)image|multimodal|content.type");
    private static final Pattern ABOUT_REASONING = Pattern.compile("(?i)signature|thinking|reasoning|encrypted");

    /** A server's demand, and the words in which it makes it. */
    enum Quirk {
        /** Mistral takes no user message right after a tool's result. */
        NO_USER_AFTER_TOOL("unexpected role|roles must alternate|expected last role"),
        /** DeepSeek wants the field on every reply, also on another model's. */
        REASONING_CONTENT("reasoning_content.*(must be passed|missing|required)|missing.*reasoning_content"),
        /** OpenAI's models that do not reason refuse the request for it. */
        NO_ENCRYPTED_REASONING("encrypted content is not supported");

        private final String words;

        Quirk(String words) {
            this.words = words;
        }
    }

    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    Models.Request apply(Models.Request request) {
        return request.with(request.history().stream()
                .map(message -> withoutFiles.contains(message.id()) ? withNote(message) : message)
                .map(message -> withoutReasoning.contains(message.id()) ? message.withReasoningState(null) : message)
                .toList());
    }

    /** Returns what to try next, if anything may explain the failure. Local servers answer many with a server error. */
    Optional<Workarounds> after(ModelFailure failure, Models.Request sent) {
        String words = failure.getMessage();
        boolean refused = failure.kind() == ModelFailure.Kind.REFUSED;
        if (!refused && failure.kind() != ModelFailure.Kind.BUSY) {
            return Optional.empty();
        }
        for (Quirk quirk : Quirk.values()) {
            if (!has(quirk)
                    && Pattern.compile("(?i)" + quirk.words).matcher(words).find()) {
                return Optional.of(new Workarounds(withoutFiles, withoutReasoning, union(quirks, Set.of(quirk))));
            }
        }
        Set<String> reasoned = ids(
                sent,
                message -> message.reasoningState() != null
                        && !message.reasoningState().data().isEmpty());
        if (!reasoned.isEmpty() && ABOUT_REASONING.matcher(words).find()) {
            return Optional.of(new Workarounds(withoutFiles, union(withoutReasoning, reasoned), quirks));
        }
        Set<String> attached = ids(sent, message -> !message.attachments().isEmpty());
        if (!attached.isEmpty() && (refused || ABOUT_FILES.matcher(words).find())) {
            return Optional.of(new Workarounds(union(withoutFiles, attached), withoutReasoning, quirks));
        }
        return Optional.empty();
    }

    private static Set<String> ids(Models.Request request, Predicate<Message> wanted) {
        return request.history().stream().filter(wanted).map(Message::id).collect(toSet());
    }

    private static <T> Set<T> union(Set<T> first, Set<T> second) {
        return Stream.concat(first.stream(), second.stream()).collect(toSet());
    }

    private static Message withNote(Message result) {
        return result.withContent(
                        result.text() + "\n[The attachments cannot be shown to this model.]", "", result.toolCalls())
                .withAttachments(List.of());
    }
}
