package dev.gearloop.memory.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.api.EmbeddingService;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.memory.MemoryFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With more entries than any shortlist holds. */
class NearestBySignsTest extends MemoryFixture {
    @Test
    void nearEntriesAreFoundInALargePoolAndInASmallOne() throws IOException {
        addPlugin(new RandomVectors(0.7));
        importAmongChatter(25_000, "User", line("kitchen", "User", "the kettle is broken"));
        remember(main, "A kettle costs ten pounds");
        stub.tick();

        assertThat(search(main, "boiler"))
                .containsExactlyInAnyOrder("the kettle is broken", "A kettle costs ten pounds");
    }

    @Test
    void findingIsRecalledThroughTheQuestionThatItAnswers() throws IOException {
        String finding = "Root cause: the kitchen fuse blows whenever toaster, oven and dishwasher share one socket";
        addPlugin(new RandomVectors(0.95));
        importAmongChatter(
                10_000,
                "Assistant",
                line("kitchen", "User", "why is the kettle cold?"),
                line("kitchen", "Assistant", finding));
        stub.tick();

        assertThat(recalled("who can repair our boiler?"))
                .singleElement()
                .asString()
                .contains(finding);
    }

    private void importAmongChatter(int entries, String speaker, String... lines) throws IOException {
        Stream<String> chatter = IntStream.range(0, entries)
                .mapToObj(number -> line("session " + number, speaker, "idle chatter " + number));
        importFrom(Files.write(
                folder.resolve("chat.jsonl"),
                Stream.concat(chatter, Stream.of(lines)).toList()));
    }

    private static String line(String session, String speaker, String text) {
        return "{\"speaker\":\"%s\",\"at\":\"2027-01-01T00:00:00Z\",\"session\":\"%s\",\"text\":\"%s\"}"
                .formatted(speaker, session, text);
    }

    /** All texts are unrelated, but those with a kettle or a boiler have about this cosine. */
    private record RandomVectors(double cosine) implements PluginFactory, EmbeddingService {
        @Override
        public String id() {
            return "random";
        }

        @Override
        public Plugin create(PluginContext context) {
            context.provide(EmbeddingService.class, this);
            return new Plugin() {};
        }

        @Override
        public String model() {
            return "random";
        }

        @Override
        public boolean isLocal() {
            return true;
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            return texts.stream().map(this::vector).toList();
        }

        private float[] vector(String text) {
            SplittableRandom own = new SplittableRandom(text.hashCode());
            SplittableRandom shared = new SplittableRandom(1);
            double weight = text.matches(".*(kettle|boiler).*") ? Math.sqrt(cosine / (1 - cosine)) : 0;
            float[] vector = new float[384];
            for (int index = 0; index < vector.length; index++) {
                vector[index] = (float) (own.nextDouble(-1, 1) + weight * shared.nextDouble(-1, 1));
            }
            return vector;
        }
    }
}
