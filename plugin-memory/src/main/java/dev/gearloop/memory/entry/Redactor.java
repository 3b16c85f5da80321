package dev.gearloop.memory.entry;

import dev.gearloop.support.Redaction;
import java.util.function.UnaryOperator;

/** Takes secrets out of a text that is to be stored: those that the settings hold, and those that look like one. */
public record Redactor(UnaryOperator<String> withoutKnownSecrets) {
    public Redaction redact(String text) {
        return Redaction.of(withoutKnownSecrets.apply(text));
    }
}
