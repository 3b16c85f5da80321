package dev.gearloop.memory.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Ids and fingerprints of 60 bits. */
public final class Ids {
    private static final String DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";
    private static final int LENGTH = 12;
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private Ids() {}

    public static String random() {
        return derived(UUID.randomUUID().toString());
    }

    /** Returns the same id for the same parts, on every machine. */
    public static String derived(String... parts) {
        long bits =
                UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8)).getLeastSignificantBits();
        char[] id = new char[LENGTH];
        for (int index = 0; index < LENGTH; index++) {
            id[index] = DIGITS.charAt((int) (bits >>> (5 * index)) & 31);
        }
        return new String(id);
    }

    /** Returns what is equal for texts that differ only in letter case, spacing or a final full stop. */
    public static String fingerprint(String text) {
        String stripped = Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
        String plain = (hasOnlySingleSpaces(stripped)
                        ? stripped
                        : SPACES.matcher(stripped).replaceAll(" "))
                .toLowerCase(Locale.ROOT);
        return derived(plain.endsWith(".") || plain.endsWith("。") ? plain.substring(0, plain.length() - 1) : plain);
    }

    // Most texts do, and an import takes several fingerprints of each.
    private static boolean hasOnlySingleSpaces(String text) {
        for (int index = 1; index < text.length(); index++) {
            if (text.charAt(index) < ' ' || (text.charAt(index) == ' ' && text.charAt(index - 1) == ' ')) {
                return false;
            }
        }
        return true;
    }
}
