package dev.gearloop.support;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/**
 * Text with its secrets taken out. Secrets are known by their form or by the name that they are given, never by looking
 * random, so that hashes and ids stay.
 */
public record Redaction(String text, int count) {
    /** What stands in the place of a secret. */
    public static final String MARK = "[redacted]";

    /** Longer than any value together with its name. */
    private static final int MARGIN = 5_000;

    public static Redaction of(String original) {
        return new Redaction(original, 0).apply(SecretRules.SPANS).withoutValues();
    }

    /**
     * Redacts a text and, if it is over the limit, leaves out its middle and says so there. The time goes with the limit
     * rather than with the text, and no secret shows because the cut parted it from its name.
     */
    public static Redaction ofEnds(String original, int limit) {
        Redaction whole = new Redaction(original, 0).apply(SecretRules.SPANS);
        String text = whole.text;
        int half = limit / 2;
        if (text.length() <= limit + 2 * MARGIN) {
            Redaction clean = whole.withoutValues();
            return clean.text.length() <= limit
                    ? clean
                    : joined(start(clean.text, half), end(clean.text, half), clean.text.length(), clean.count);
        }
        // Each end is redacted with a margin towards the cut, which is then dropped.
        Redaction head = new Redaction(start(text, half + MARGIN), 0).withoutValues();
        Redaction tail = new Redaction(end(text, half + MARGIN), 0).withoutValues();
        String keptHead = start(head.text, Math.min(half, head.text.length() - MARGIN));
        String keptTail = end(tail.text, Math.min(half, tail.text.length() - MARGIN));
        return joined(keptHead, keptTail, text.length(), whole.count + head.count + tail.count);
    }

    public boolean leavesNothing() {
        return text.replace(MARK, "").isBlank();
    }

    private Redaction withoutValues() {
        Redaction clean = apply(SecretRules.VALUES);
        if (!clean.text.contains("|")) {
            return clean;
        }
        Redaction inTables = SecretColumns.redact(clean.text);
        return new Redaction(inTables.text, clean.count + inTables.count);
    }

    private Redaction apply(List<SecretRules.Rule> rules) {
        String lower = text.toLowerCase(Locale.ROOT);
        Redaction result = this;
        // Rules in a row share their hints, and looking for those is most of the work.
        List<String> hints = List.of();
        boolean hinted = false;
        for (SecretRules.Rule rule : rules) {
            if (!rule.hints().equals(hints)) {
                hints = rule.hints();
                hinted = hints.stream().anyMatch(lower::contains);
            }
            if (hinted) {
                result = result.apply(rule);
            }
        }
        return result;
    }

    private Redaction apply(SecretRules.Rule rule) {
        StringBuilder clean = new StringBuilder();
        int copied = 0;
        int found = 0;
        Matcher secret = rule.pattern().matcher(text);
        while (secret.find()) {
            if (!rule.named() || !HarmlessValues.isHarmless(lineBefore(secret.start(1)), secret.group(1))) {
                clean.append(text, copied, secret.start(1)).append(MARK);
                copied = secret.end(1);
                found++;
            }
        }
        return found == 0
                ? this
                : new Redaction(clean.append(text, copied, text.length()).toString(), count + found);
    }

    private String lineBefore(int index) {
        String before = text.substring(Math.max(0, index - HarmlessValues.NAME_LENGTH), index);
        return before.substring(before.lastIndexOf('\n') + 1);
    }

    private static Redaction joined(String head, String tail, int wholeLength, int count) {
        int leftOut = wholeLength - head.length() - tail.length();
        return new Redaction(head + "\n\n[" + leftOut + " characters are not kept]\n\n" + tail, count);
    }

    private static String start(String text, int length) {
        return text.substring(0, Texts.boundary(text, Math.max(0, length)));
    }

    private static String end(String text, int length) {
        return text.substring(Texts.boundary(text, text.length() - Math.max(0, length)));
    }
}
