package dev.gearloop.support;

import java.util.ArrayList;
import java.util.List;

/** Cuts text without parting a character. */
public final class Texts {
    private static final int PIECE_LENGTH = 1_000;

    private Texts() {}

    public static String shorten(String text, int limit) {
        return text.length() <= limit ? text : text.substring(0, boundary(text, limit - 1)) + "…";
    }

    public static String oneLine(String text, int limit) {
        return shorten(text.strip().replaceAll("\\s+", " "), limit);
    }

    /** Splits a long message at paragraphs, else lines, sentences or words. */
    public static List<String> pieces(String text) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = text.length() - start <= PIECE_LENGTH
                    ? text.length()
                    : start + bestBreak(text.substring(start, boundary(text, start + PIECE_LENGTH)));
            String piece = text.substring(start, end);
            if (!piece.isBlank()) {
                pieces.add(piece.length() == text.length() ? piece : piece.strip());
            }
            start = end;
        }
        return pieces;
    }

    public static int boundary(String text, int index) {
        return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    public static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    private static int bestBreak(String window) {
        for (String separator : List.of("\n\n", "\n", ". ", "。", " ")) {
            int at = window.lastIndexOf(separator);
            if (at > window.length() / 2) {
                return at + separator.length();
            }
        }
        return window.length();
    }
}
