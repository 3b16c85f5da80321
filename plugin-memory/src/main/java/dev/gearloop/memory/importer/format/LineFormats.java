package dev.gearloop.memory.importer.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The formats that have one JSON object to a line. */
public final class LineFormats {
    // In the order in which a line is tried: the most particular first.
    private static final Map<Format, LineFormat> FORMATS = new LinkedHashMap<>();

    static {
        FORMATS.put(Format.EXPORT, new ExportFormat());
        FORMATS.put(Format.SERVER_MEMORY, new ServerMemoryFormat());
        FORMATS.put(Format.TRANSCRIPT, new TranscriptFormat());
        FORMATS.put(Format.CLAUDE_CODE, new ClaudeCodeFormat());
    }

    private LineFormats() {}

    /**
     * Reads a line in a format or, for {@link Format#AUTO}, in the first that recognises it.
     *
     * @throws IllegalArgumentException with the cause, if the line is unusable
     */
    public static List<ImportItem> read(Format format, JsonLine line) {
        LineFormat named = FORMATS.get(format);
        return (named != null ? named : detect(line)).read(line);
    }

    private static LineFormat detect(JsonLine line) {
        return FORMATS.values().stream()
                .filter(format -> format.recognises(line))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "it has no \"text\", as a transcript's line has, and is of no other known format"));
    }
}
