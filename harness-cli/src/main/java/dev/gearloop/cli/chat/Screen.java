package dev.gearloop.cli.chat;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Where a chat reads and writes. */
interface Screen extends Closeable {
    /** Returns the next line, or nothing at the end of input. */
    Optional<String> readLine(String prompt) throws IOException;

    /** Returns whether the user is at the prompt, where only whole lines can be shown. */
    boolean isReading();

    void print(String text);

    /** Prints a line that matters less than a reply. */
    void note(String line);

    int width();
}
