package dev.gearloop.memory.entry;

import java.util.regex.Pattern;

/** The names of imported files, which have forward slashes on every system. */
public final class SourceNames {
    /** The extensions of notes, as the alternatives of a regular expression. */
    public static final String NOTE_EXTENSIONS = "md|markdown|txt";

    private static final Pattern NOTE_EXTENSION = Pattern.compile("(?i)(?<=[^/])\\.(" + NOTE_EXTENSIONS + ")$");

    private SourceNames() {}

    public static String fileName(String source) {
        return source.substring(source.lastIndexOf('/') + 1);
    }

    public static boolean isNote(String source) {
        return NOTE_EXTENSION.matcher(source).find();
    }

    /** Returns a note's file name without its extension. */
    public static String noteName(String source) {
        return NOTE_EXTENSION.matcher(fileName(source)).replaceFirst("");
    }
}
