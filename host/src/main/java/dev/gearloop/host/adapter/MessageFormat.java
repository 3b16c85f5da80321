package dev.gearloop.host.adapter;

import java.util.Optional;

/** A framework's messages. */
public interface MessageFormat<M> {
    /** Returns the text of a user's message, and nothing for any other. */
    Optional<String> userText(M message);

    /** Returns a user's message with more text at its end. */
    M withText(M userMessage, String text);

    M userMessage(String text);

    boolean isSystem(M message);
}
