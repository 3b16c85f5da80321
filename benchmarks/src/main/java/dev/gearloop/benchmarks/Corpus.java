package dev.gearloop.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded made-up text whose words are as unevenly common as a language's. */
final class Corpus {
    private static final int VOCABULARY = 30_000;
    // A language's commonest words are stop words, which no index holds.
    private static final int STOP_WORDS = 50;
    private static final String CONSONANTS = "bdfgklmnprtvz";

    private final Random random;

    Corpus(long seed) {
        random = new Random(seed);
    }

    String words(int least, int most) {
        return Stream.generate(this::word)
                .limit(random.nextInt(least, most + 1))
                .collect(joining(" "));
    }

    /** Writes a transcript of sessions of 40 messages each. */
    Path transcript(Path file, int messages) throws IOException {
        Instant start = Instant.parse("2025-01-01T00:00:00Z");
        return Files.write(
                file,
                IntStream.range(0, messages)
                        .mapToObj(number -> Bench.JSON.writeValueAsString(Map.of(
                                "id",
                                "m" + number,
                                "session",
                                "s" + number / 40,
                                "at",
                                start.plusSeconds(600L * number),
                                "speaker",
                                number % 2 == 0 ? "User" : "Assistant",
                                "text",
                                words(8, 24))))
                        .toList());
    }

    private String word() {
        int rank = (int) (STOP_WORDS * Math.pow(VOCABULARY / (double) STOP_WORDS, random.nextDouble()));
        StringBuilder word = new StringBuilder();
        for (int rest = rank; rest > 0; rest /= CONSONANTS.length() * 3) {
            word.append(CONSONANTS.charAt(rest % CONSONANTS.length()))
                    .append("aou".charAt(rest / CONSONANTS.length() % 3));
        }
        return word.toString();
    }
}
