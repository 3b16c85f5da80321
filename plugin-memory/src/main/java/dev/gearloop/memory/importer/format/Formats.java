package dev.gearloop.memory.importer.format;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the format in which a file is read. */
public final class Formats {
    /** For an error message. */
    public static final String KNOWN =
            "The known formats are Markdown notes; the sessions of Claude Code, Codex, Gemini CLI, pi and opencode; the exports of ChatGPT, Claude.ai, mem0, server-memory and Gearloop; a JSON array of messages; and a transcript in JSON Lines";

    // In the order in which they are tried: the most particular first.
    private static final Map<Format, SourceFormat> FORMATS = new LinkedHashMap<>();

    static {
        FORMATS.put(Format.OPENCODE, new OpencodeFormat());
        FORMATS.put(Format.CODEX, new CodexFormat());
        FORMATS.put(Format.GEMINI, new GeminiFormat());
        FORMATS.put(Format.PI, new PiFormat());
        FORMATS.put(Format.EXPORT, new ExportFormat());
        FORMATS.put(Format.SERVER_MEMORY, new ServerMemoryFormat());
        FORMATS.put(Format.CHATGPT, new ChatGptFormat());
        FORMATS.put(Format.CLAUDE_AI, new ClaudeAiFormat());
        FORMATS.put(Format.MEM0, new Mem0Format());
        FORMATS.put(Format.MESSAGES, new MessagesFormat());
        FORMATS.put(Format.TRANSCRIPT, new TranscriptFormat());
        FORMATS.put(Format.CLAUDE_CODE, new ClaudeCodeFormat());
    }

    private Formats() {}

    /** Returns the format for a file that the user named, or nothing if it is not of the format that they named. */
    public static Optional<SourceFormat> forNamed(Source source, Format format) throws IOException {
        SourceFormat named = FORMATS.get(format);
        if (named != null) {
            // Release 0.1.0 has each unusable record listed with what it lacks.
            return named instanceof RecordFormat || named.recognises(source) ? Optional.of(named) : Optional.empty();
        }
        SourceFormat detected = detect(source).orElse(null);
        return Optional.of(detected == null || detected instanceof RecordFormat ? new AnyRecord() : detected);
    }

    /** A folder or an archive also holds JSON that is nobody's history, such as settings and the output of tools. */
    public static Optional<SourceFormat> forFound(Source source, Format format) throws IOException {
        if (source.name().matches("(?is).*\\.jsonl")) {
            return forNamed(source, format);
        }
        Optional<SourceFormat> detected = detect(source);
        boolean mayBeOtherData = format == Format.AUTO
                && detected.orElse(null) instanceof RecordFormat records
                && source.firstRecord().filter(records::isUnmistakable).isEmpty();
        return detected.isEmpty() || mayBeOtherData ? Optional.empty() : forNamed(source, format);
    }

    private static Optional<SourceFormat> detect(Source source) throws IOException {
        for (SourceFormat format : FORMATS.values()) {
            if (format.recognises(source)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** Tells each record's format anew, so that one file can mix them. */
    private static final class AnyRecord implements RecordFormat {
        @Override
        public boolean recognises(JsonRecord record) {
            return true;
        }

        @Override
        public List<ImportItem> read(JsonRecord record) {
            return formatOf(record).read(record);
        }

        @Override
        public void read(JsonRecord record, ItemSink sink) {
            formatOf(record).read(record, sink);
        }

        private static RecordFormat formatOf(JsonRecord record) {
            for (SourceFormat format : FORMATS.values()) {
                if (format instanceof RecordFormat records && records.recognises(record)) {
                    return records;
                }
            }
            throw new IllegalArgumentException(
                    "it has no \"text\", as a transcript's line has, and is of no other known format");
        }
    }
}
