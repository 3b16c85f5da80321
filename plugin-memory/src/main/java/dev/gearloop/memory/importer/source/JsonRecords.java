package dev.gearloop.memory.importer.source;

import dev.gearloop.support.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.TokenBuffer;

/**
 * Streams the objects of a JSON Lines file, of an array, or of an object that wraps an array. It holds one at a time, and
 * one that is unusable does not keep the others from being read.
 */
public final class JsonRecords {
    private static final List<String> WRAPPED_ARRAYS = List.of("messages", "results", "memories", "conversations");
    private static final Pattern ARRAY = Pattern.compile("\\[\\s*[]{\"]");
    private static final int HEAD_LENGTH = 64 * 1024;
    private static final int MAX_RECORD_LENGTH = 20_000_000;
    // So that many tiny values count for the memory that their tree takes.
    private static final int LENGTH_OF_A_TOKEN = 16;
    private static final int RECORDS_SEARCHED = 50;

    private final Source source;
    private final Consumer<JsonRecord> handler;
    private final BiConsumer<String, String> problems;
    private final BooleanSupplier isDone;
    private int items;
    private int records;
    private boolean isUtf8 = true;

    private JsonRecords(
            Source source, Consumer<JsonRecord> handler, BiConsumer<String, String> problems, BooleanSupplier isDone) {
        this.source = source;
        this.handler = handler;
        this.problems = problems;
        this.isDone = isDone;
    }

    /**
     * Hands over each record.
     *
     * @param handler throws {@link IllegalArgumentException} with the cause, if a record is unusable
     * @param problems takes where something is unusable, and why
     */
    public static void read(Source source, Consumer<JsonRecord> handler, BiConsumer<String, String> problems)
            throws IOException {
        new JsonRecords(source, handler, problems, () -> false).read();
    }

    /** Returns the first record that is wanted, if it comes early in the file. */
    public static Optional<JsonRecord> first(Source source, Predicate<JsonRecord> wanted) throws IOException {
        List<JsonRecord> found = new ArrayList<>();
        AtomicInteger seen = new AtomicInteger();
        Consumer<JsonRecord> keep = record -> {
            seen.incrementAndGet();
            if (wanted.test(record)) {
                found.add(record);
            }
        };
        new JsonRecords(
                        source,
                        keep,
                        (where, what) -> seen.incrementAndGet(),
                        () -> !found.isEmpty() || seen.get() > RECORDS_SEARCHED)
                .read();
        return found.stream().findFirst();
    }

    private void read() throws IOException {
        try (BufferedReader in = new BufferedReader(source.reader())) {
            in.mark(HEAD_LENGTH);
            char[] head = new char[HEAD_LENGTH];
            int length = IOUtils.read(in, head);
            in.reset();
            if (isDocument(new String(head, 0, length).strip())) {
                readDocument(in);
            } else {
                readLines(new LineReader(in));
            }
        }
    }

    private boolean isDocument(String head) {
        String firstLine = head.lines().findFirst().orElse("").strip();
        boolean namedAsLines = source.name().matches("(?is).*\\.(jsonl|ndjson)");
        boolean isWhole = firstLine.endsWith("}") && firstLine.length() < HEAD_LENGTH / 2;
        return ARRAY.matcher(head).lookingAt()
                || firstLine.equals("{")
                || (firstLine.startsWith("{") && !isWhole && !namedAsLines);
    }

    private void readLines(LineReader lines) throws IOException {
        int number = 0;
        for (String line = lines.next(); line != null && !isDone.getAsBoolean(); line = lines.next()) {
            number++;
            if (!line.isBlank()) {
                readLine(line, source.name() + " line " + number);
            }
        }
    }

    private void readLine(String line, String where) {
        try {
            if (line.length() > LineReader.MAX_LENGTH) {
                throw new IllegalArgumentException("it is longer than the limit of 8,000,000 characters");
            }
            JsonNode json =
                    JsonMapper.shared().readTree((line.charAt(0) == '\uFEFF' ? line.substring(1) : line).strip());
            isUtf8 = line.indexOf(Source.UNDECODED) < 0;
            offer(json, /* parent= */ null, where);
        } catch (JacksonException e) {
            // The parser's own message may quote a secret.
            problems.accept(where, "it is not valid JSON; each line must hold one whole object");
        } catch (IllegalArgumentException e) {
            problems.accept(where, String.valueOf(e.getMessage()));
        }
    }

    private void readDocument(Reader in) throws IOException {
        try (JsonParser parser = JsonMapper.shared().createParser(in)) {
            while (!isDone.getAsBoolean() && parser.nextToken() != null) {
                ObjectNode around = Json.MAPPER.createObjectNode();
                if (parser.isExpectedStartArrayToken()) {
                    readArray(parser, around);
                } else {
                    readObject(parser, around);
                }
            }
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (StreamConstraintsException e) {
            problems.accept(source.name() + " after item " + items, "it is past a limit: " + e.getOriginalMessage());
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " line " + e.getLocation().getLineNr();
            problems.accept(source.name() + line, "it is not valid JSON from there on, or it is cut off");
        }
    }

    private void readObject(JsonParser parser, ObjectNode object) {
        boolean wraps = false;
        while (!isDone.getAsBoolean() && parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY && WRAPPED_ARRAYS.contains(name.toLowerCase(Locale.ROOT))) {
                wraps = true;
                readArray(parser, object);
            } else {
                readValue(parser, source.name()).ifPresent(value -> object.set(name, value));
            }
        }
        if (!wraps) {
            offer(object, /* parent= */ null, source.name());
        }
    }

    private void readArray(JsonParser parser, ObjectNode around) {
        JsonRecord parent = new JsonRecord(around, source, /* parent= */ null, records, isUtf8);
        while (!isDone.getAsBoolean() && parser.nextToken() != JsonToken.END_ARRAY) {
            String where = source.name() + " item " + ++items;
            isUtf8 = true;
            readValue(parser, where).ifPresent(value -> offer(value, parent, where));
        }
    }

    /** Reads past a value that is unusable, without holding it. */
    private Optional<JsonNode> readValue(JsonParser parser, String where) {
        try (TokenBuffer tokens = TokenBuffer.forGeneration()) {
            long length = 0;
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                String text = token == JsonToken.VALUE_STRING ? parser.getString() : "";
                length += LENGTH_OF_A_TOKEN + text.length();
                isUtf8 &= text.indexOf(Source.UNDECODED) < 0;
                if (length <= MAX_RECORD_LENGTH) {
                    tokens.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
            if (length > MAX_RECORD_LENGTH) {
                problems.accept(where, "it is larger than the limit of about 20 MB for one conversation");
                return Optional.empty();
            }
            return Optional.of(JsonMapper.shared().readTree(tokens));
        }
    }

    private void offer(JsonNode json, @Nullable JsonRecord parent, String where) {
        try {
            JsonRecord record = new JsonRecord(json, source, parent, ++records, isUtf8);
            Optional<JsonNode> wrapped = WRAPPED_ARRAYS.stream()
                    .map(record::field)
                    .filter(array -> array.isArray() && !array.isEmpty())
                    .findFirst();
            if (wrapped.isEmpty() || record.has("text") || record.has("type")) {
                handler.accept(record);
            } else {
                wrapped.get().forEach(element -> offer(element, record, where));
            }
        } catch (IllegalArgumentException e) {
            problems.accept(where, String.valueOf(e.getMessage()));
        }
    }
}
