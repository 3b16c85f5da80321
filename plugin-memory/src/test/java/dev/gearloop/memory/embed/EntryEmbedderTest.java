package dev.gearloop.memory.embed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryEmbedderTest extends MemoryFixture {
    private static final String FACT = "Zeppelin ships in May";
    // It has no word of the fact, but the scripted model takes it for the same.
    private static final String BY_MEANING = "Zepmxqwv";

    private final ScriptedEmbeddings model = new ScriptedEmbeddings();

    @BeforeEach
    void rememberAFact() {
        addPlugin(model);
        stub.model().routes();
        remember(main, FACT);
    }

    private Path vectorFile(String extension) throws IOException {
        try (Stream<Path> files = Files.walk(stub.home().resolve("data/memory/vectors"))) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .reduce((one, other) -> {
                        throw new AssertionError("Both " + one + " and " + other);
                    })
                    .orElseThrow();
        }
    }

    @Test
    void neitherAStartNorAWriteAsksTheModel() {
        assertThat(model.sent).isEmpty();
        assertThat(status()).contains("0 of 1 entry is embedded");
    }

    @Test
    void newEntryIsFoundByItsWordsAtOnce() {
        assertThat(search(main, "zeppelin")).containsExactly(FACT);
        assertThat(search(main, BY_MEANING)).isEmpty();
    }

    @Test
    void tickEmbedsIt() {
        stub.tick();

        assertThat(search(main, BY_MEANING)).containsExactly(FACT);
        assertThat(status()).contains("by words and meaning (first); 1 of 1 entry is embedded");
    }

    @Test
    void vectorsOutliveARestartAndTheWordIndex() throws IOException {
        stub.tick();
        stub.close();
        PathUtils.deleteDirectory(stub.home().resolve("data/memory/index-5"));
        StubHarness again = machine("home");
        again.tick();

        assertThat(search(session(again, "main"), BY_MEANING)).containsExactly(FACT);
        assertThat(model.sent).containsOnlyOnce(FACT);
    }

    @Test
    void anotherModelEmbedsAgainAndTheOldVectorsGo() throws IOException {
        stub.tick();
        Path old = vectorFile(".signs");
        model.name = "second";
        assertThat(status()).contains("(second); 0 of 1");
        tickAfter(Duration.ofDays(1));

        assertThat(search(main, BY_MEANING)).containsExactly(FACT);
        assertThat(vectorFile(".signs")).isNotEqualTo(old);
    }

    @Test
    void vectorsOfAnotherSizeAreMadeAgainOnceAQueryShowsIt() {
        stub.tick();
        model.dimensions = 320;

        assertThat(search(main, "zeppelin")).containsExactly(FACT);
        assertThat(status()).contains("0 of 1");
        stub.tick();

        assertThat(search(main, BY_MEANING)).containsExactly(FACT);
    }

    @ParameterizedTest
    @ValueSource(strings = {".signs", ".values", "header.json"})
    void fileThatWasCutShortIsMadeAgain(String extension) throws IOException {
        stub.tick();
        stub.restart();
        Files.write(vectorFile(extension), new byte[5]);
        stub.tick();

        assertThat(search(main, BY_MEANING)).containsExactly(FACT);
    }

    @Test
    void damagedVectorIsMadeAgainWithinADay() throws IOException {
        stub.tick();
        stub.restart();
        Files.write(vectorFile(".values"), new byte[(int) Files.size(vectorFile(".values"))]);
        assertThat(search(main, "zeppelin")).containsExactly(FACT);
        tickAfter(Duration.ofDays(1));

        assertThat(search(main, BY_MEANING)).containsExactly(FACT);
    }

    @Test
    void erasureRemovesTheVector() throws IOException {
        stub.tick();
        long withOne = Files.size(vectorFile(".values"));
        remember(main, "Tea is served at four");
        stub.tick();
        assertThat(Files.size(vectorFile(".values"))).isGreaterThan(withOne);
        main.value("memory_erase", Map.of("id", idOf("zeppelin"), "confirm", true));

        assertThat(vectorFile(".values")).hasSize(withOne);
    }

    @Test
    void whenTheModelFailsSearchGoesByWordsAndStatusSaysWhy() {
        stub.tick();
        model.failing = true;

        assertThat(search(main, "zeppelin")).containsExactly(FACT);
        assertThat(status()).contains("by words only", "The native library does not load");
    }

    @Test
    void statusNoticesAFailingModelBeforeAnySearch() {
        stub.tick();
        model.failing = true;

        assertThat(status()).contains("by words only", "The native library does not load");
    }

    @Nested
    class WithAnEndpoint {
        @BeforeEach
        void leaveTheMachine() {
            model.local = false;
        }

        private void addRule(String mode) {
            stub.restartWith("memory.workspaceRules", "[{\"folder\":\"diary\",\"mode\":\"" + mode + "\"}]");
        }

        @ParameterizedTest
        @ValueSource(strings = {"local", "off"})
        void nothingOfAPrivateWorkspaceIsSent(String mode) {
            addRule(mode);
            StubSession diary = in(folder.resolve("diary"));
            diary.endTurn("Canary sings at dawn", "Canary noted");
            stub.tick();
            diary.step("when does the canary sing?");
            diary.call("memory_search", Map.of("query", "canary"));

            assertThat(model.sent).contains(FACT).noneMatch(text -> text.matches("(?is).*canary.*"));
        }

        @ParameterizedTest
        @ValueSource(strings = {"local", "off"})
        void ruleThatWasAddedSinceCounts(String mode) {
            StubSession diary = in(folder.resolve("diary"));
            diary.endTurn("Canary sings at dawn", "Canary noted");
            remember(diary, "Canary seed is in the shed");
            addRule(mode);
            stub.tick();

            assertThat(model.sent).contains(FACT).noneMatch(text -> text.contains("Canary"));
        }

        @ParameterizedTest
        @ValueSource(ints = {10, 100})
        void secretAcrossTheCutInALongPromptIsNotSent(int lines) {
            stub.tick();
            main.step("Zeppelin login fails with\n-----BEGIN RSA PRIVATE KEY-----\n"
                    + "MIIEcanaryKCAQEA7bq98sd7fKJH87sdfkjh3498sdf\n".repeat(lines) + "-----END RSA PRIVATE KEY-----");

            assertThat(model.sent)
                    .anyMatch(text -> text.contains("login fails"))
                    .noneMatch(text -> text.contains("canary"));
        }

        @Test
        void refusedTextDoesNotHoldUpTheOthers() {
            remember(main, "This one is " + ScriptedEmbeddings.REFUSED);
            stub.tick();

            assertThat(search(main, BY_MEANING)).containsExactly(FACT);
            assertThat(status()).contains("1 of 2 entries are embedded");
        }

        @Test
        void secretInAPromptIsNotSent() {
            stub.tick();
            main.step("Zeppelin login fails with password=hunter2secret99");

            assertThat(model.sent)
                    .anyMatch(text -> text.contains("login fails"))
                    .noneMatch(text -> text.contains("hunter2"));
        }
    }
}
