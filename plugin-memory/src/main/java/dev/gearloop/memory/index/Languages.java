package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HindiStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;

/**
 * Stems and stop words of languages other than English. A script that one language dominates tells the language, so
 * its words are stemmed in the index. Latin letters do not, so a query looks for the other forms of its words.
 */
final class Languages {
    /** A language that is written in Latin letters. */
    enum Latin {
        GERMAN,
        FRENCH,
        SPANISH,
        ITALIAN,
        PORTUGUESE,
        DUTCH,
        SWEDISH;

        String stem(String word) {
            return Languages.stem(
                    word,
                    switch (this) {
                        case GERMAN -> new GermanStemmer();
                        case FRENCH -> new FrenchStemmer();
                        case SPANISH -> new SpanishStemmer();
                        case ITALIAN -> new ItalianStemmer();
                        case PORTUGUESE -> new PortugueseStemmer();
                        case DUTCH -> new DutchStemmer();
                        case SWEDISH -> new SwedishStemmer();
                    });
        }
    }

    static final CharArraySet ENGLISH_STOP_WORDS = stopWords("english");

    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
    // One "die" or "para" is no sign of a language.
    private static final int LEAST_STOP_WORDS = 2;
    private static final char FIRST_CYRILLIC = 'Ѐ';

    private Languages() {}

    /** Returns the stem of a word that is not in Latin letters, or else the word. */
    static String stemByScript(String word) {
        return switch (Character.UnicodeScript.of(word.codePointAt(0))) {
            case CYRILLIC -> stem(word, new RussianStemmer());
            case GREEK -> stem(word, new GreekStemmer());
            case ARABIC -> stem(word, new ArabicStemmer());
            case DEVANAGARI -> stem(word, new HindiStemmer());
            default -> word;
        };
    }

    /** Returns the languages that a text may be in: none if it is English, and all if its stop words do not tell. */
    @SuppressWarnings("EnumOrdinal") // It runs for every candidate of every prompt.
    static Set<Latin> of(String text) {
        int english = 0;
        int[] counts = new int[Latin.values().length];
        Matcher words = LETTERS.matcher(text.toLowerCase(Locale.ROOT));
        while (words.find()) {
            String word = words.group();
            english += ENGLISH_STOP_WORDS.contains(word) ? 1 : 0;
            for (Latin language : languagesWithStopWord(word)) {
                counts[language.ordinal()]++;
            }
        }
        int most = Math.max(english + 1, LEAST_STOP_WORDS);
        Set<Latin> languages = english > 0 ? Set.of() : EnumSet.allOf(Latin.class);
        for (Latin language : Latin.values()) {
            int count = counts[language.ordinal()];

            if (count >= most) {
                most = count + 1;
                languages = Set.of(language);
            }
        }
        return languages;
    }

    /** Drops a text's stop words, if they show that it is not in English. */
    static String withoutStopWords(String text) {
        Set<Latin> languages = of(text);
        if (languages.size() != 1 && text.chars().allMatch(character -> character < FIRST_CYRILLIC)) {
            return text;
        }
        return LETTERS.matcher(text).replaceAll(match -> {
            String word = match.group();
            boolean stop = StopWords.RUSSIAN.contains(word)
                    || (languages.size() == 1
                            && languagesWithStopWord(word.toLowerCase(Locale.ROOT))
                                    .containsAll(languages));
            return stop ? "" : word;
        });
    }

    private static List<Latin> languagesWithStopWord(String word) {
        return StopWords.LATIN.getOrDefault(word, List.of());
    }

    private static String stem(String word, SnowballStemmer stemmer) {
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }

    private static CharArraySet stopWords(String language) {
        try (InputStream list = requireNonNull(SnowballFilter.class.getResourceAsStream(language + "_stop.txt"))) {
            return new CharArraySet(WordlistLoader.getSnowballWordSet(list), /* ignoreCase= */ true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Loaded by the first query, since a write does not need them. */
    private static final class StopWords {
        static final CharArraySet RUSSIAN = stopWords("russian");
        static final Map<String, List<Latin>> LATIN = new HashMap<>();

        static {
            for (Latin language : Latin.values()) {
                for (Object word : stopWords(language.name().toLowerCase(Locale.ROOT))) {
                    LATIN.computeIfAbsent(new String((char[]) word), key -> new ArrayList<>())
                            .add(language);
                }
            }
        }
    }
}
