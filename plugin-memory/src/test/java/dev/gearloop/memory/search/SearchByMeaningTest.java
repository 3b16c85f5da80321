package dev.gearloop.memory.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchByMeaningTest extends MemoryFixture {
    private static final String DOG = "Our dog sees the vet every spring";

    @BeforeEach
    void embedSomeFacts() {
        addBundledModel();
        Stream.of(
                        DOG,
                        "Invoices are written in LaTeX",
                        "The cluster runs Kubernetes",
                        "Die Rechnungen werden jeden Montag verschickt")
                .forEach(fact -> remember(main, fact));
        stub.tick();
    }

    @Test
    void entryWithNoneOfTheWordsIsFound() {
        assertThat(search(main, "puppy checkup")).containsExactly(DOG);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"medieval poetry", "xqzvw", "volcano", "4711", "Wo ist der Bahnhof?", "Fahrradschloss", "погода"
            })
    void whatIsNotThereIsNotFound(String query) {
        assertThat(search(main, query)).isEmpty();
    }

    @Test
    void forgottenEntryIsNotFound() {
        main.value("memory_forget", Map.of("id", idOf("vet")));

        assertThat(search(main, "puppy checkup")).isEmpty();
    }

    @Test
    void otherWorkspaceIsNotSearched() {
        assertThat(search(in(folder.resolve("other")), "puppy checkup")).isEmpty();
    }

    @Test
    void withoutThePluginSearchGoesByWordsAndSaysSo() {
        stub.restartWith("embeddings.enabled", "false");

        assertThat(search(main, "vet")).containsExactly(DOG);
        assertThat(status()).contains("by words only");
    }
}
