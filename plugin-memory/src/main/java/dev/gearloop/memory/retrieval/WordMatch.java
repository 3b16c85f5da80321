package dev.gearloop.memory.retrieval;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.Stream;

/**
 * The searched words that an entry has. In both shares, a rare word weighs more.
 *
 * @param exact the searched terms that it has
 * @param loose its terms that are another form, a completion or a correction of a searched one
 * @param shareOfKnown its share of the searched words that any entry has
 * @param shareOfAll its share of all the searched words
 * @param rareWords how many it has, where one that no other entry has counts 1, and a common one less
 */
public record WordMatch(
        Set<String> exact, Set<String> loose, double shareOfKnown, double shareOfAll, double rareWords) {
    public static final WordMatch NONE = new WordMatch(Set.of(), Set.of(), 0, 0, 0);

    public Set<String> terms() {
        return loose.isEmpty()
                ? exact
                : Stream.concat(exact.stream(), loose.stream()).collect(toSet());
    }
}
