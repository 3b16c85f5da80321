package dev.gearloop.core.model;

import dev.gearloop.core.history.Message;
import dev.gearloop.core.history.TokenCount;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Notices a server that drops what does not fit its context, and says nothing. Ollama does so by default. */
public final class DroppedInput {
    // A token of ordinary text has three to five characters.
    private static final int MAX_CHARACTERS_PER_TOKEN = 7;
    private static final int USUAL_CHARACTERS_PER_TOKEN = 4;
    // No context is smaller, so a lower count is not one of the input.
    private static final int SMALLEST_CONTEXT = 1000;

    private DroppedInput() {}

    public static Optional<String> warning(String route, Models.Request request, TokenCount tokens) {
        long characters = characters(request);
        if (tokens.input() < SMALLEST_CONTEXT || tokens.input() * MAX_CHARACTERS_PER_TOKEN >= characters) {
            return Optional.empty();
        }
        return Optional.of("The model " + route + " read " + tokens.input() + " tokens of about "
                + characters / USUAL_CHARACTERS_PER_TOKEN
                + ", so its server seems to drop what does not fit. Give it a larger context; for Ollama, start it with"
                + " OLLAMA_CONTEXT_LENGTH=32768");
    }

    // Without reasoning, which many servers leave out, and with runs of one character as one, as tokens have them.
    private static long characters(Models.Request request) {
        Stream<String> tools = request.tools().stream().map(tool -> tool.description() + tool.inputSchema());
        return Stream.of(
                        Stream.of(request.instructions()),
                        request.history().stream().map(Message::text),
                        tools)
                .flatMap(texts -> texts)
                .mapToLong(text -> IntStream.range(0, text.length())
                        .filter(index -> index == 0 || text.charAt(index) != text.charAt(index - 1))
                        .count())
                .sum();
    }
}
