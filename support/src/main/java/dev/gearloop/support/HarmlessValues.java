package dev.gearloop.support;

import java.util.regex.Pattern;

/** Tells the keys and tokens of databases, caches, designs and language models from those that open something. */
final class HarmlessValues {
    /** How much of the text before a value can belong to its name. */
    static final int NAME_LENGTH = 80;

    private static final String UP_TO_VALUE = "(?:[^\\p{L}\\d]|\\bis\\b|\\bstr(?:ing)?\\b)*$";

    private static final Pattern HARMLESS_NAME = Pattern.compile(
            "(?i)(?<![a-z])(?:(?:design|colou?r|spacing|theme|pad|padding|eos|bos|cls|sep|mask|unk|stop|special|lexer|parser)[ _-]?token"
                    + "|(?:partition|cache|sort|primary|foreign|routing|shard|row|range|object|public|translation|i18n|message|dedup|idempotency)_key)"
                    + UP_TO_VALUE);

    /** A name that says neither way: "the token" in prose, or a KEY of no known kind. */
    private static final Pattern VAGUE_NAME = Pattern.compile(
            "(?i)(?:\\b(?:the|a|this|that|next) token|(?<!api|access|private|secret|auth|license|signing|encryption|account|master)_key)"
                    + UP_TO_VALUE);

    /** Lower-case words and small numbers with separators between them, as people name things. */
    private static final Pattern IDENTIFIER =
            Pattern.compile("[a-z]{2,14}\\d{0,3}(?:[-_./:](?:[a-z]{1,14}\\d{0,3}|\\d{1,4})){1,8}[.,;]?");

    private HarmlessValues() {}

    static boolean isHarmless(String before, String value) {
        return HARMLESS_NAME.matcher(before).find()
                || (IDENTIFIER.matcher(value).matches()
                        && VAGUE_NAME.matcher(before).find());
    }
}
