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
    private static final int ENTRIES = 25_000;

    @Test
    void nearEntriesAreFoundInALargePoolAndInASmallOne() throws IOException {
        addPlugin(new RandomVectors());
        Stream<String> chatter = IntStream.range(0, ENTRIES).mapToObj(number -> "chatter " + number);
        importFrom(Files.write(
                folder.resolve("chat.jsonl"),
                Stream.concat(chatter, Stream.of("the kettle is broken"))
                        .map(text ->
                                "{\"speaker\":\"User\",\"at\":\"2027-01-01T00:00:00Z\",\"session\":\"%s\",\"text\":\"%s\"}"
                                        .formatted(text, text))
                        .toList()));
        remember(main, "A kettle costs ten pounds");
        stub.tick();

        assertThat(search(main, "boiler"))
                .containsExactlyInAnyOrder("the kettle is broken", "A kettle costs ten pounds");
    }

    /** All texts are unrelated, but those with a kettle or a boiler have a cosine of about 0.7. */
    private static final class RandomVectors implements PluginFactory, EmbeddingService {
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
            return texts.stream().map(RandomVectors::vector).toList();
        }

        private static float[] vector(String text) {
            SplittableRandom own = new SplittableRandom(text.hashCode());
            SplittableRandom shared = new SplittableRandom(1);
            double weight = text.matches(".*(kettle|boiler).*") ? 1.5 : 0;
            float[] vector = new float[384];
            for (int index = 0; index < vector.length; index++) {
                vector[index] = (float) (own.nextDouble(-1, 1) + weight * shared.nextDouble(-1, 1));
            }
            return vector;
        }
    }
}
