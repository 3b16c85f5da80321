package dev.gearloop.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Cuts text without parting a character. */
public final class Texts {

    private Texts() {}

    public static String shorten(String text, int limit) {
        return text.length() <= limit ? text : text.substring(0, boundary(text, limit - 1)) + "…";
    }

    public static String oneLine(String text, int limit) {
        return shorten(text.strip().replaceAll("\\s+", " "), limit);
    }

    /** Returns the index, or the one before it if it would part a character. */
    public static int boundary(String text, int index) {
        return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    public static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    /** Leaves out the middle of a text that is over the limit, and says so there. */
    public static String omitMiddle(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int head = boundaryAfter(text, limit * 2 / 3);
        int tail = boundaryAfter(text, text.length() - limit / 3);
        return text.substring(0, head) + "\n[" + (tail - head) + " of " + text.length()
                + " characters are left out here]\n" + text.substring(tail);
    }

    private static int boundaryAfter(String text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index + 1 : index;
    }

    /** Returns a text file that lies beside a class. */
    public static String resource(Class<?> beside, String name) {
        try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
