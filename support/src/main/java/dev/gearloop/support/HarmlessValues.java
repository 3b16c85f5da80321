package dev.gearloop.support;

import java.util.regex.Pattern;

/** Tells the keys and tokens of databases, caches, designs and language models from those that open something. */
final class HarmlessValues {
    /** How much of the text before a value can belong to its name. */
    static final int NAME_LENGTH = 80;

    private static final String UP_TO_VALUE = "(?:[^\\p{L}\\d]|\\bis\\b|\\bstr(?:ing)?\\b)*$";

    private static final Pattern HARMLESS_NAME = Pattern.compile(
            "(?i)(?<![a-z])(?:(?:design|colou?r|spacing|theme|pad|padding|eos|bos|cls|sep|mask|unk|stop|special|lexer|parser)[ _-]?token"
                    + "|(?:the|a|this|that|next) token"
                    + "|(?:partition|cache|sort|primary|foreign|routing|shard|row|range|object|public|translation|i18n|message|dedup|idempotency|project|query|flag|map)_key)"
                    + UP_TO_VALUE);

    /** Words and numbers with separators between them, as people name things. No generated secret looks like that. */
    private static final Pattern IDENTIFIER =
            Pattern.compile("[A-Za-z]{2,14}\\d{0,3}(?:[-_./:#](?:[A-Za-z]{1,14}\\d{0,3}|\\d{1,8})){0,8}[.,;]?");

    private HarmlessValues() {}

    /** Both must be harmless, because cloud services also call their passwords a primary or a routing key. */
    static boolean isHarmless(String before, String value) {
        return IDENTIFIER.matcher(value).matches()
                && HARMLESS_NAME.matcher(before).find();
    }
}
