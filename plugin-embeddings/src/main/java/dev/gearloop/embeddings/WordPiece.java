package dev.gearloop.embeddings;

import static java.util.Objects.requireNonNull;

import dev.gearloop.support.Json;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** BERT's uncased tokenizer: each word becomes the longest pieces that the vocabulary has. Immutable. */
final class WordPiece {
    private static final String ALONE = "\\p{P}\\p{Punct}\\p{IsHan}";
    private static final Pattern WORD = Pattern.compile("[" + ALONE + "]|[^" + ALONE + "\\s\\p{Z}]+");
    private static final Pattern IGNORED = Pattern.compile("[\\p{Mn}\\p{Cf}\\p{Cc}&&[^\\s]]");
    private static final int MAX_WORD_LENGTH = 100;
    // No token is longer, so text past this much for each is never reached.
    private static final int CHARACTERS_PER_TOKEN = 32;

    private final Map<String, Integer> vocabulary;

    private WordPiece(Map<String, Integer> vocabulary) {
        this.vocabulary = vocabulary;
    }

    /** Reads a {@code tokenizer.json}. */
    static WordPiece read(InputStream file) {
        Map<String, Integer> vocabulary = new HashMap<>();
        Json.MAPPER.readTree(file).at("/model/vocab").forEachEntry((piece, id) -> vocabulary.put(piece, id.asInt()));
        return new WordPiece(vocabulary);
    }

    /** Returns at most {@code limit} tokens, with the marks for the start and the end. */
    long[] tokens(String text, int limit) {
        String start = text.substring(0, Math.min(text.length(), limit * CHARACTERS_PER_TOKEN));
        String plain = IGNORED.matcher(Normalizer.normalize(start.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
                .replaceAll("");
        Stream<String> pieces = WORD.matcher(plain)
                .results()
                .flatMap(word -> pieces(word.group()).stream())
                .limit(limit - 2L);
        return Stream.concat(Stream.concat(Stream.of("[CLS]"), pieces), Stream.of("[SEP]"))
                .mapToLong(piece -> requireNonNull(vocabulary.get(piece)))
                .toArray();
    }

    private List<String> pieces(String word) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < word.length(); ) {
            String mark = start == 0 ? "" : "##";
            int end = word.length() > MAX_WORD_LENGTH ? start : word.length();
            while (end > start && !vocabulary.containsKey(mark + word.substring(start, end))) {
                end--;
            }
            if (end == start) {
                return List.of("[UNK]");
            }
            pieces.add(mark + word.substring(start, end));
            start = end;
        }
        return pieces;
    }
}
