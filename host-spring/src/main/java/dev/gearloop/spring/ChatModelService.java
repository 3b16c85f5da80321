package dev.gearloop.spring;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ModelService;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.ObjectProvider;

/** The application's chat model, for the plugins' own work. It is looked up late, because it may depend on the host. */
record ChatModelService(ObjectProvider<ChatModel> models) implements ModelService {
    @Override
    public List<String> routes() {
        return Stream.ofNullable(models.getIfUnique())
                .map(model -> requireNonNullElse(model.getOptions().getModel(), "chat"))
                .toList();
    }

    @Override
    public String complete(String route, String instructions, String input) throws IOException {
        if (!routes().contains(route)) {
            throw new IOException("No model is named '" + route + "'; there is " + routes());
        }
        try {
            return Optional.ofNullable(models.getObject().call(new SystemMessage(instructions), new UserMessage(input)))
                    .orElseThrow(() -> new IOException(route + " gave no text"));
        } catch (RuntimeException e) {
            throw new IOException(route + " failed: " + e.getMessage(), e);
        }
    }
}
