package dev.gearloop.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ModelService;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The user's model, for the plugins' own work. */
record ChatModelService(ChatModel model) implements ModelService {
    @Override
    public List<String> routes() {
        return List.of(requireNonNullElse(model.defaultRequestParameters().modelName(), "chat"));
    }

    @Override
    public String complete(String route, String instructions, String input) throws IOException {
        if (!routes().contains(route)) {
            throw new IOException("No model is named '" + route + "'; there is " + routes());
        }
        String answer;
        try {
            answer = model.chat(SystemMessage.from(instructions), UserMessage.from(input))
                    .aiMessage()
                    .text();
        } catch (RuntimeException e) {
            throw new IOException(route + " failed: " + e.getMessage(), e);
        }
        return Optional.ofNullable(answer).orElseThrow(() -> new IOException(route + " gave no text"));
    }
}
