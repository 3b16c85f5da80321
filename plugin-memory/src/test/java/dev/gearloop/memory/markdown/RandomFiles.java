package dev.gearloop.memory.markdown;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded files full of awkward text. For a long run: -Dfuzz.rounds=N -Dfuzz.seed=N. */
public abstract class RandomFiles {

    public static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1_000);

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

    public final Random random = new Random(Long.getLong("fuzz.seed", 1));

    public String text() {
        return random.ints(1 + random.nextInt(8), 0, PARTS.size())
                .mapToObj(PARTS::get)
                .collect(joining());
    }

    public Entry entry() {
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

    public MemoryFile file() {
        return MemoryFile.of(
                "token",
                Stream.generate(this::entry)
                        .limit(1 + random.nextInt(6))
                        .map(Block::of)
                        .toList());
    }

    public static MemoryFile parse(byte[] content) {
        return MemoryFile.parse(content, "file", Instant.EPOCH);
    }
}
