package dev.gearloop.connect.launch;

/** Writes words so that a POSIX shell reads them back unchanged. */
public final class ShellWords {
    private ShellWords() {}

    public static String quoted(String word) {
        return word.matches("[\\w/.:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
