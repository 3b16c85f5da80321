package dev.gearloop.memory.importer.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines without ever holding more than the limit of one. */
final class LineReader implements Closeable {
    static final int MAX_LENGTH = 8_000_000;

    private final Reader in;
    private final char[] buffer = new char[64 * 1024];
    private int position;
    private int end;
    private boolean afterReturn;

    LineReader(Reader in) {
        this.in = in;
    }

    /** Returns the next line. One that is past the limit is cut to a length that says so. */
    @Nullable
    String next() throws IOException {
        StringBuilder line = new StringBuilder();
        while (true) {
            if (position == end) {
                position = 0;
                end = Math.max(0, in.read(buffer));
                if (end == 0) {
                    return line.isEmpty() ? null : line.toString();
                }
            }
            int start = position;
            while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            line.append(buffer, start, Math.min(position - start, MAX_LENGTH + 1 - line.length()));
            if (position < end) {
                boolean restOfLineEnd = afterReturn && line.isEmpty() && buffer[position] == '\n';
                afterReturn = buffer[position++] == '\r';
                if (!restOfLineEnd) {
                    return line.toString();
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
