package dev.gearloop.memory.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.Entries;
import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final Entry SAID = Entries.entry("a", "We went to the lake");

    private static double score(String query, StoredEntry stored, String... terms) {
        WordMatch words = new WordMatch(Set.of(terms), Set.of(), terms.length / 2.0, terms.length / 2.0, terms.length);
        LocalDate today = LocalDate.ofInstant(Entries.AT, ZoneOffset.UTC);
        return new Ranking(query, NamedDate.in(query, today), ZoneOffset.UTC)
                .order(List.of(new Hit(stored, stored.id(), 1, words, Optional.empty())), false)
                .get(0)
                .score();
    }

    private static double episodeScore(String query, Entry entry) {
        return score(query, Entries.episode(entry), "lake");
    }

    @Test
    void factWithEveryTermOutranksOneWithSome() {
        StoredEntry fact = Entries.fact(SAID);
        assertThat(score("lake boat", fact, "lake", "boat")).isGreaterThan(score("lake boat", fact, "lake"));
    }

    @Test
    void pinRaisesAnEntry() {
        assertThat(episodeScore("lake", SAID.withPinned(true))).isGreaterThan(episodeScore("lake", SAID));
    }

    @Test
    void usersWordsOutrankTheAssistants() {
        assertThat(episodeScore("lake", SAID.with(Entry.SPEAKER, "User")))
                .isGreaterThan(episodeScore("lake", SAID.with(Entry.SPEAKER, "Assistant")));
    }

    @Test
    void speakerThatTheQueryNamesIsPreferred() {
        Entry said = SAID.with(Entry.SPEAKER, "Guide");
        assertThat(episodeScore("the guide's lake", said)).isGreaterThan(episodeScore("lake", said));
    }

    @Test
    void dateThatTheQueryNamesIsPreferred() {
        assertThat(episodeScore("lake in January 2027", SAID)).isGreaterThan(episodeScore("lake in May 2026", SAID));
    }

    @Test
    void questionOfTimePrefersAnAnswerWithATime() {
        Entry dated = Entries.entry("a", "We went to the lake yesterday");
        assertThat(episodeScore("when was the lake trip", dated))
                .isGreaterThan(episodeScore("how was the lake trip", dated));
    }
}
