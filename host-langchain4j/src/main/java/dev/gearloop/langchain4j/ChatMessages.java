package dev.gearloop.langchain4j;

import static java.util.stream.Collectors.joining;

import dev.gearloop.host.adapter.MessageFormat;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** LangChain4j's messages. */
final class ChatMessages implements MessageFormat<ChatMessage> {
    static String textOf(UserMessage message) {
        return message.contents().stream()
                .flatMap(content -> content instanceof TextContent text ? Stream.of(text.text()) : Stream.empty())
                .collect(joining("\n"));
    }

    @Override
    public Optional<String> userText(ChatMessage message) {
        return message instanceof UserMessage user ? Optional.of(textOf(user)) : Optional.empty();
    }

    @Override
    public ChatMessage withText(ChatMessage userMessage, String text) {
        UserMessage user = (UserMessage) userMessage;
        // Some providers take only a message that has a single text.
        List<Content> contents = user.hasSingleText()
                ? List.of(TextContent.from(user.singleText() + "\n\n" + text))
                : Stream.concat(user.contents().stream(), Stream.of(TextContent.from(text)))
                        .toList();
        return user.toBuilder().contents(contents).build();
    }

    @Override
    public boolean isSystem(ChatMessage message) {
        return message instanceof SystemMessage;
    }

    @Override
    public ChatMessage userMessage(String text) {
        return UserMessage.from(text);
    }
}
