package dev.gearloop.memory.erase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.ToolResult;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EraserTest extends MemoryFixture {
    private static List<String> preview(StubSession session, String id) {
        return texts(session.value("memory_erase", Map.of("id", id)).path("entries"));
    }

    private void erase(String id) {
        main.value("memory_erase", Map.of("id", id, "confirm", true));
    }

    @Test
    void previewShowsVersionsAndRepeatsAndChangesNothing() {
        String old = remember(main, "The locker is number 4417");
        correct(old, "The locker is number 9023");
        main.endTurn("Which locker is mine?", "Your locker is 9023.");

        assertThat(preview(main, old))
                .containsExactlyInAnyOrder(
                        "The locker is number 4417", "The locker is number 9023", "Your locker is 9023.");

        assertThat(search(main, "9023")).contains("The locker is number 9023");
    }

    @Test
    void episodeThatAFactWasLearntFromGoesWithIt() {
        main.endTurn("I cannot stand the stuff with caffeine in it", "Noted");
        stub.model().answersPlugin(request -> """
                {"operations": [{"action": "add", "text": "Avoids coffee", "from": ["%s"]}]}""".formatted(
                        Json.MAPPER.readTree(request.text()).at("/turns/0/id").asString()));
        stub.tick();

        assertThat(preview(main, idOf("avoids coffee")))
                .containsExactly("Avoids coffee", "I cannot stand the stuff with caffeine in it");
    }

    @Test
    void modelCannotErase() {
        String id = remember(main, "Tea at four");

        assertThat(main.callAsModel("memory_erase", Map.of("id", id, "confirm", true))
                        .text())
                .contains("unknown_tool");
    }

    @Test
    void resultSaysWhatIsOutOfReachAndDoesNotRepeatTheText() {
        String id = remember(main, "The locker is number 4417");

        ToolResult result = main.call("memory_erase", Map.of("id", id, "confirm", true));

        assertThat(result.toString())
                .contains("Saved chats", "Backups", "hosting service's caches", "release 0.1.0")
                .doesNotContain("locker");
    }

    @Test
    void customerCannotEraseWhatOthersSaid() {
        StubSession customer = stub.confined("one", "customer-1");
        main.endTurn("The locker is number 4417", "Noted");
        String id = remember(customer, "The locker is number 4417");

        customer.value("memory_erase", Map.of("id", id, "confirm", true));

        assertThat(search(customer, "locker")).isEmpty();
        assertThat(search(main, "locker")).contains("The locker is number 4417");
    }

    @Test
    void importDoesNotBringAnErasedEntryBack() throws IOException {
        Path notes = write("notes.md", "- The locker is number 4417\n- Tea is at four");
        importFrom(notes);
        erase(idOf("locker"));

        assertThat(importFrom(notes).path("imported").asInt()).isZero();
    }

    @Test
    void recordOfWhatASessionWasGivenLosesTheText() throws IOException {
        String id = remember(main, "The locker is number 4417");
        assertThat(session(stub, "other").start()).contains("locker");

        erase(id);

        assertThat(stub.home().resolve("sessions/other.context.json")).content().doesNotContain("locker");
    }

    @Test
    void queueLosesAnErasedTurn() {
        main.endTurn("The locker is number 4417", "Your locker is 4417");

        erase(idOf("number"));

        assertThat(status()).contains("Queue: empty");
    }
}
