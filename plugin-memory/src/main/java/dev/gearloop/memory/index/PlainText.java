package dev.gearloop.memory.index;

import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Respells a text so that the tokenizer finds the words that people search for. */
final class PlainText {
    // In Cyrillic, a mark makes another letter.
    private static final Pattern ACCENTS = Pattern.compile("(?<!\\p{IsCyrillic})[\\u0300-\\u036f]");
    private static final Pattern THAI = Pattern.compile("\\p{IsThai}+");
    private static final Pattern PLUS_PLUS = Pattern.compile("(?i)\\b([a-z])\\+\\+");
    private static final Pattern SHARP = Pattern.compile("(?i)\\b([a-z])#(?!\\w)");

    private PlainText() {}

    static String of(String text) {
        String plain = text;
        if (text.chars().anyMatch(character -> character > 127)) {
            plain = THAI.matcher(plain).replaceAll(run -> thaiWords(run.group()));
            plain = ACCENTS.matcher(Normalizer.normalize(plain, Normalizer.Form.NFKD))
                    .replaceAll("");
            plain = Normalizer.normalize(plain, Normalizer.Form.NFC).replace('’', '\'');
        }
        plain = plain.contains("++") ? PLUS_PLUS.matcher(plain).replaceAll("$1plusplus ") : plain;
        return withPartsMarked(plain.contains("#") ? SHARP.matcher(plain).replaceAll("$1sharp") : plain);
    }

    /** Thai has no spaces. Lucene's own tokenizer for it asks the JDK's dictionary too. */
    private static String thaiWords(String run) {
        BreakIterator breaks = BreakIterator.getWordInstance(Locale.forLanguageTag("th"));
        breaks.setText(run);
        StringBuilder words = new StringBuilder(" ");
        for (int start = breaks.first(), end = breaks.next();
                end != BreakIterator.DONE;
                start = end, end = breaks.next()) {
            words.append(run, start, end).append(' ');
        }
        return words.toString();
    }

    /** Puts an underscore between the parts of e-mail, S3Client and HTMLResponse, which then count apart and as one. */
    private static String withPartsMarked(String text) {
        StringBuilder marked = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (Character.isUpperCase(character) && startsPart(text, index)) {
                marked.append('_');
            }
            boolean joins = character == '-'
                    && Character.isLetter(at(text, index - 1))
                    && Character.isLetter(at(text, index + 1));
            marked.append(joins ? '_' : character);
        }
        return marked.toString();
    }

    // Neither OAuth nor URLs has parts.
    private static boolean startsPart(String text, int index) {
        boolean word = Character.isLowerCase(at(text, index + 1)) && Character.isLowerCase(at(text, index + 2));
        char before = at(text, index - 1);
        return word
                && (Character.isDigit(before)
                        || (Character.isUpperCase(before) && Character.isUpperCase(at(text, index - 2))));
    }

    private static char at(String text, int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
    }
}
