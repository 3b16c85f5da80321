package dev.gearloop.memory.retrieval;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A set of words and short phrases to look for in a list of words. It is far quicker than a regular expression. */
final class Phrases {
    private final Map<String, List<List<String>>> byFirstWord;

    /** Takes phrases in lower case and without apostrophes, with commas between them. */
    Phrases(String list) {
        byFirstWord = Stream.of(list.strip().split(",\\s*"))
                .map(phrase -> List.of(phrase.split("\\s+")))
                .collect(groupingBy(phrase -> phrase.get(0)));
    }

    boolean occurIn(List<String> words) {
        for (int index = 0; index < words.size(); index++) {
            if (lengthAt(words, index) > 0) {
                return true;
            }
        }
        return false;
    }

    boolean isAllOf(List<String> words) {
        return !words.isEmpty() && lengthAt(words, 0) == words.size();
    }

    /** Returns the words that are part of no phrase. */
    List<String> removeFrom(List<String> words) {
        List<String> rest = new ArrayList<>();
        for (int index = 0; index < words.size(); ) {
            int length = lengthAt(words, index);
            if (length == 0) {
                rest.add(words.get(index));
            }
            index += Math.max(1, length);
        }
        return rest;
    }

    /** Returns how many words a phrase has that starts at an index; 0 if none does. */
    int lengthAt(List<String> words, int index) {
        for (List<String> phrase : index < words.size()
                ? byFirstWord.getOrDefault(words.get(index), List.of())
                : List.<List<String>>of()) {
            if (phrase.equals(words.subList(index, Math.min(words.size(), index + phrase.size())))) {
                return phrase.size();
            }
        }
        return 0;
    }
}
