package dev.gearloop.memory.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.markdown.Block;
import dev.gearloop.memory.markdown.MemoryFile;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded properties of the file parser and the merge. */
class FormatPropertiesTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1_000);
    private static final List<String> PARTS = List.of(
            "word",
            " ",
            "  ",
            "\t",
            "\n",
            "\n\n",
            "\r",
            "\r\n",
            "- ",
            "1. ",
            "# ",
            "```",
            "<!--",
            "-->",
            " <!-- id=x -->",
            MemoryFile.CUT_OFF,
            "<!-- gearloop-memory 1 -->",
            "`2027-01-01` ",
            "**User:** ",
            "&#",
            "&#10;",
            "%",
            "=",
            "$1",
            "\\",
            "é",
            "部",
            "🎉",
            "\uD83C",
            "\uFFFD",
            "\uFEFF",
            "\0",
            "\u2028",
            "\u0085",
            "\u3000");

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    private String text() {
        return random.ints(1 + random.nextInt(8), 0, PARTS.size())
                .mapToObj(PARTS::get)
                .collect(joining());
    }

    private Entry entry() {
        return Entry.of(
                        "e" + random.nextLong(Long.MAX_VALUE),
                        Instant.ofEpochMilli(random.nextLong(2_000_000_000_000L)),
                        text(),
                        Origin.TOOL)
                .with(
                        Entry.SPEAKER,
                        random.nextBoolean()
                                ? null
                                : text().replace("\uD83C", "").replace("\uDF89", ""))
                .with(Entry.FORGOTTEN, random.nextInt(5) == 0 ? "2027-01-01T00:00:00Z" : null);
    }

    private MemoryFile file() {
        return MemoryFile.of(
                "token",
                Stream.generate(this::entry)
                        .limit(1 + random.nextInt(6))
                        .map(Block::of)
                        .toList());
    }

    private static MemoryFile parse(byte[] content) {
        return MemoryFile.parse(content, "file", Instant.EPOCH);
    }

    @Test
    void anyEntriesComeBackExactly() {
        for (int round = 0; round < ROUNDS; round++) {
            MemoryFile file = file();
            MemoryFile read = parse(file.render());
            assertThat(read.entries()).isEqualTo(file.entries());
            assertThat(read.refusal()).isEmpty();
        }
    }

    @Test
    void cutFileKeepsEveryWholeEntryAndTakesNewOnes() {
        for (int round = 0; round < ROUNDS; round++) {
            MemoryFile file = file();
            byte[] whole = file.render();
            Entry torn = entry();
            byte[] tail = Block.of(torn).raw().getBytes(UTF_8);
            byte[] cut = Arrays.copyOf(file.plus(torn).render(), whole.length + random.nextInt(tail.length));
            MemoryFile read = parse(cut);
            assertThat(read.refusal()).isEmpty();
            Entry next = entry();
            assertThat(parse(read.plus(next).render()).entries())
                    .containsAll(file.entries())
                    .contains(next);
        }
    }

    @Test
    void anyBytesParseAndARewriteChangesNoEntry() {
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder content = new StringBuilder(new String(file().render(), UTF_8));
            random.ints(3, 0, content.length()).forEach(at -> content.insert(at, text()));
            MemoryFile read = parse(content.toString().getBytes(UTF_8));
            if (read.refusal().isEmpty()) {
                assertThat(parse(read.render()).entries())
                        .as(content.toString())
                        .isEqualTo(read.entries());
            }
        }
    }

    @Test
    void mergeKeepsEveryEditOnceAndHonoursDeletions() {
        for (int round = 0; round < ROUNDS; round++) {
            MemoryFile base = file();
            MemoryFile ours = changed(base, "ours");
            MemoryFile theirs = changed(base, "theirs");
            Set<String> original =
                    base.entries().stream().map(FormatPropertiesTest::mark).collect(Collectors.toSet());
            List<String> expected = Stream.concat(ours.entries().stream(), theirs.entries().stream())
                    .filter(entry -> !original.contains(mark(entry))
                            || (ours.entries().contains(entry)
                                    && theirs.entries().contains(entry)))
                    .distinct()
                    .map(Entry::text)
                    .toList();
            MemoryFile merged = parse(EntryMerge.merge(base, ours, theirs).render());
            assertThat(merged.entries()).extracting(Entry::text).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(EntryMerge.merge(base, theirs, ours).entries())
                    .extracting(Entry::text)
                    .containsExactlyInAnyOrderElementsOf(expected);
            // After a crash between writing the files and moving the branch, the same merge runs again.
            assertThat(EntryMerge.merge(base, merged, theirs).entries())
                    .containsExactlyInAnyOrderElementsOf(merged.entries());
        }
    }

    private static String mark(Entry entry) {
        return entry.id() + entry.text();
    }

    private MemoryFile changed(MemoryFile base, String side) {
        return base.map(entry -> switch (random.nextInt(4)) {
                    case 0 -> Optional.empty();
                    case 1 -> Optional.of(entry.withIdAndText(entry.id(), side + text()));
                    default -> Optional.of(entry);
                })
                .plus(entry());
    }
}
