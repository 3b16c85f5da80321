package dev.gearloop.memory.index;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.retrieval.TextAnalyzer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.core.StopFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Lucene's analysis for English, code and CJK. Changing it means renaming the index's folder. */
final class LuceneAnalyzer implements TextAnalyzer, AutoCloseable {
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
    private static final Pattern PLUS_PLUS = Pattern.compile("(?i)\\b([a-z])\\+\\+");
    private static final Pattern SHARP = Pattern.compile("(?i)\\b([a-z])#(?!\\w)");
    private static final int PARTS = WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
            | WordDelimiterGraphFilter.CATENATE_ALL;
    private static final int ALL_SCRIPTS =
            CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;

    private final Analyzer analyzer = new Analyzer() {
        @Override
        protected Analyzer.TokenStreamComponents createComponents(String field) {
            Tokenizer words = new StandardTokenizer();
            TokenStream terms = new StopFilter(new EnglishPossessiveFilter(words), stopWords());
            terms = new ASCIIFoldingFilter(
                    new org.apache.lucene.analysis.LowerCaseFilter(new WordDelimiterGraphFilter(terms, PARTS, null)));
            return new Analyzer.TokenStreamComponents(
                    words, new PorterStemFilter(new CJKBigramFilter(terms, ALL_SCRIPTS, true)));
        }
    };

    @Override
    public List<String> terms(String text) {
        List<String> terms = new ArrayList<>();
        try (TokenStream stream = analyzer.tokenStream("", plain(text))) {
            CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
            stream.reset();
            while (stream.incrementToken()) {
                terms.add(term.toString());
            }
            stream.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return terms;
    }

    @Override
    public void close() {
        analyzer.close();
    }

    private static String plain(String text) {
        String plain = text;
        if (text.chars().anyMatch(character -> character > 127)) {
            plain = Normalizer.normalize(
                            ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                                    .replaceAll(""),
                            Normalizer.Form.NFC)
                    .replace('’', '\'');
        }
        plain = plain.contains("++") ? PLUS_PLUS.matcher(plain).replaceAll("$1plusplus ") : plain;
        return plain.contains("#") ? SHARP.matcher(plain).replaceAll("$1sharp") : plain;
    }

    private static CharArraySet stopWords() {
        try (InputStream list = requireNonNull(SnowballFilter.class.getResourceAsStream("english_stop.txt"))) {
            return new CharArraySet(WordlistLoader.getSnowballWordSet(list), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
