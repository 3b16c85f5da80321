package dev.gearloop.models;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Remembers whose attachments a model has refused. No endpoint says beforehand what its model takes, and one file that
 * it cannot read must not end a conversation for good. Thread-safe.
 */
final class RefusedFiles {
    private record Refusal(String route, String messageId) {}

    private final Set<Refusal> refusals = ConcurrentHashMap.newKeySet();

    /** Returns whether a request may have failed for its files. Some local servers answer those with a server error. */
    static boolean mayExplain(ModelFailure failure, Models.Request request) {
        boolean refused = failure.kind() == ModelFailure.Kind.REFUSED
                || (failure.kind() == ModelFailure.Kind.BUSY
                        && failure.getMessage().matches("(?is).*(image|multimodal|content.type).*"));
        return refused
                && request.history().stream()
                        .anyMatch(message -> !message.attachments().isEmpty());
    }

    static Models.Request withoutAny(Models.Request request) {
        return without(request, message -> true);
    }

    Models.Request withoutRefused(String route, Models.Request request) {
        return without(request, message -> refusals.contains(new Refusal(route, message.id())));
    }

    void remember(String route, Models.Request request) {
        request.history().stream()
                .filter(message -> !message.attachments().isEmpty())
                .forEach(message -> refusals.add(new Refusal(route, message.id())));
    }

    private static Models.Request without(Models.Request request, Predicate<Message> refused) {
        List<Message> history = request.history().stream()
                .map(message -> !message.attachments().isEmpty() && refused.test(message) ? withNote(message) : message)
                .toList();
        return new Models.Request(request.instructions(), history, request.tools());
    }

    private static Message withNote(Message result) {
        return result.withContent(
                        result.text() + "\n[The attachments cannot be shown to this model.]", "", result.toolCalls())
                .withAttachments(List.of());
    }
}
