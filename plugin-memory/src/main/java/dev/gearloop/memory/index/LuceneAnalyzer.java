package dev.gearloop.memory.index;

import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.FilteringTokenFilter;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** Lucene's analysis for prose and code. Changing it means renaming the index's folder. */
final class LuceneAnalyzer implements TextAnalyzer, AutoCloseable {
    /** A word in lower case and without accents, and the term by which it is found. */
    record Word(String spelling, String term) {}

    private static final int PARTS = WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
            | WordDelimiterGraphFilter.CATENATE_ALL;
    private static final int ALL_SCRIPTS =
            CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;
    private static final char FIRST_AFTER_LATIN = 'Ͱ';

    private final Analyzer analyzer = new Analyzer() {
        @Override
        protected Analyzer.TokenStreamComponents createComponents(String field) {
            Tokenizer words = new StandardTokenizer();
            TokenStream terms = new WithoutStopWords(new EnglishPossessiveFilter(words));
            terms = new ASCIIFoldingFilter(new LowerCaseFilter(new WordDelimiterGraphFilter(terms, PARTS, null)));
            terms = new SpellingAsType(new CJKBigramFilter(terms, ALL_SCRIPTS, true));
            return new Analyzer.TokenStreamComponents(words, new PorterStemFilter(terms));
        }
    };

    private final Set<String> commonTerms = Set.copyOf(terms(CommonWords.ALL));

    @Override
    public List<String> terms(String text) {
        return words(text).stream().map(Word::term).toList();
    }

    @Override
    public Set<String> keywords(String text) {
        Set<String> terms = new HashSet<>(terms(Languages.withoutStopWords(text)));
        terms.removeIf(term -> !isKeyword(term));
        return terms;
    }

    @Override
    public boolean isForeign(String text) {
        long otherScripts = text.chars()
                .filter(character -> character >= FIRST_AFTER_LATIN && Character.isLetter(character))
                .count();
        return 3 * otherScripts > text.chars().filter(Character::isLetter).count()
                || Languages.of(text).size() == 1;
    }

    // A single letter, digit or ideograph occurs in texts about anything.
    private boolean isKeyword(String term) {
        return term.length() > 1 && !commonTerms.contains(term);
    }

    List<Word> words(String text) {
        List<Word> words = new ArrayList<>();
        try (TokenStream stream = analyzer.tokenStream("", PlainText.of(text))) {
            CharTermAttribute stem = stream.addAttribute(CharTermAttribute.class);
            TypeAttribute type = stream.addAttribute(TypeAttribute.class);
            stream.reset();
            while (stream.incrementToken()) {
                String spelling = type.type();
                words.add(new Word(
                        spelling,
                        spelling.charAt(0) < FIRST_AFTER_LATIN ? stem.toString() : Languages.stemByScript(spelling)));
            }
            stream.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }

    @Override
    public void close() {
        analyzer.close();
    }

    /** Keeps those in capitals, such as IT, US and WHO. */
    private static final class WithoutStopWords extends FilteringTokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

        WithoutStopWords(TokenStream input) {
            super(input);
        }

        @Override
        protected boolean accept() {
            return !Languages.ENGLISH_STOP_WORDS.contains(term.buffer(), 0, term.length())
                    || (term.length() > 1 && Character.isUpperCase(term.charAt(1)));
        }
    }

    /** Carries each word's spelling past the stemmer. */
    private static final class SpellingAsType extends TokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final TypeAttribute type = addAttribute(TypeAttribute.class);

        SpellingAsType(TokenStream input) {
            super(input);
        }

        @Override
        public boolean incrementToken() throws IOException {
            boolean found = input.incrementToken();
            if (found) {
                type.setType(term.toString());
            }
            return found;
        }
    }
}
