package dev.gearloop.memory.entry;

import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.List;

/** Cuts a long message into entries that are short enough to be found and recalled on their own. */
public final class MessageSplitter {
    private static final int PIECE_LENGTH = 1_000;

    private MessageSplitter() {}

    /** Splits a long message at paragraphs, else lines, sentences or words. */
    public static List<String> pieces(String text) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = text.length() - start <= PIECE_LENGTH
                    ? text.length()
                    : start + bestBreak(text.substring(start, Texts.boundary(text, start + PIECE_LENGTH)));
            String piece = text.substring(start, end);
            if (!piece.isBlank()) {
                pieces.add(piece.length() == text.length() ? piece : piece.strip());
            }
            start = end;
        }
        return pieces;
    }

    /** Returns whether an entry is the next piece of the message to which the entry before it belongs. */
    public static boolean continues(Entry previous, Entry entry) {
        return previous.text().length() > PIECE_LENGTH / 3
                && previous.at().equals(entry.at())
                && previous.has(Entry.SPEAKER)
                && previous.attributes().equals(entry.attributes());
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
