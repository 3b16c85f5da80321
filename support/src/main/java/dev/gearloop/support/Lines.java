package dev.gearloop.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads lines of any length in bounded memory. */
public final class Lines {
    private Lines() {}

    /** Returns the next line, or null at the end. One that is over the limit is cut to one byte more than that. */
    public static byte @Nullable [] next(InputStream in, int limit) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return line.size() == 0 ? null : line.toByteArray();
            }
            if (line.size() <= limit) {
                line.write(next);
            }
        }
        return line.toByteArray();
    }
}
