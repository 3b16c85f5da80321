package dev.gearloop.memory.importer.markdown;

import dev.gearloop.memory.entry.Ids;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A note as its author means it.
 *
 * @param names its file's name, and its title if that is another; empty if its parts need no label
 * @param date the date in its name or its properties
 * @param notice why a date that it seems to have cannot be used
 */
public record Note(List<String> names, List<NotePart> parts, Optional<Instant> date, Optional<String> notice) {
    /** Returns the fingerprint that a part has where it stands in another's context. */
    public static String contextFingerprint(String body) {
        return Ids.fingerprint(BlockCutter.asContext(body));
    }

    /** Leaves the parents and headings with some fingerprints out of each part's context, as after an erasure. */
    public Note withoutContext(Set<String> fingerprints) {
        if (fingerprints.isEmpty()) {
            return this;
        }
        Predicate<String> stays = parent -> !fingerprints.contains(Ids.fingerprint(parent));
        List<NotePart> rest = parts.stream()
                .map(part -> new NotePart(
                        part.context().stream().filter(stays).toList(), part.body(), part.layer(), part.former()))
                .toList();
        return new Note(names, rest, date, notice);
    }
}
