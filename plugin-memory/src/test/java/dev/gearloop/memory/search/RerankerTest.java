package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RerankerTest extends MemoryFixture {
    private static final Map<String, Object> REQUEST = Map.of("query", "tea", "rerank", true);

    @BeforeEach
    void rememberTwo() {
        remember(main, "Tea");
        remember(main, "Tea is served at four in the hall");
    }

    @Test
    void modelReordersTheHits() {
        stub.model().answersPlugin("[2]");
        assertThat(searchWith(REQUEST)).endsWith("Tea");
    }

    @Test
    void unusableAnswerKeepsThePlainOrder() {
        stub.model().answersPlugin("[9]");
        JsonNode plain = main.value("memory_search", REQUEST);
        assertThat(texts(plain.path("hits"))).startsWith("Tea");
        assertThat(plain.path("problems").toString()).contains("plain order");
    }
}
