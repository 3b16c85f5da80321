package dev.gearloop.memory.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Turn;
import dev.gearloop.memory.Entries;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.index.LuceneRetriever;
import dev.gearloop.memory.remember.EntryWriter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.file.FileEntryStore;
import dev.gearloop.memory.store.file.StoreFiles;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CaptureTest extends MemoryFixture {
    @Test
    void onlyTurnsWithAPersonAreKept() {
        stub.subagent("helper").endTurn("Subagent words", "More of them");
        main.value("schedule_create", Map.of("title", "a", "prompt", "Scheduled words", "after_seconds", 1));
        stub.model().replies("Scheduled reply").calls("memory_status", "{}").replies("The moon is cheese");
        stub.advance(Duration.ofSeconds(1));
        main.say("Tell me something");
        assertThat(search(main, "")).containsExactlyInAnyOrder("Tell me something", "The moon is cheese");
    }

    @Test
    void captureCanBeTurnedOffAndIsNotMadeUpForLater() {
        stub.restartWith("memory.capture", "false");
        stub.model().replies("Noted");
        main.say("Off the record");
        stub.restartWith("memory.capture", "true");
        tickAfter(Duration.ofHours(1));
        assertThat(search(main, "")).isEmpty();
    }

    @Test
    void turnThatCouldNotBeWrittenIsTakenWholeWhenItIsOfferedAgain() throws IOException {
        PluginContext context = pluginContext();
        EntryStore real = new FileEntryStore(context, new StoreFiles(context, context::memoryRoot));
        EntryStore store = mock(EntryStore.class, delegatesTo(real));
        doThrow(new IOException("No space left"))
                .doAnswer(delegatesTo(real))
                .when(store)
                .append(any(), any(), any());
        IngestQueue queue = new IngestQueue(new JobFiles(context.dataFolder()), store, context.clock());
        Access access = new Workspaces(context, List.of(), real.workspaces()).ofEarlier(Provenance.of(folder));
        Turn turn = new Turn("one", List.of(new Turn.Message(Turn.Speaker.USER, "Tea at four", Entries.AT)));

        try (EntryRetriever retriever = new LuceneRetriever(context, real)) {
            Capture capture = new Capture(new EntryWriter(store, retriever), retriever, queue);
            assertThatThrownBy(() -> capture.turn(access, "main", turn)).hasMessage("No space left");
            assertThat(capture.turn(access, "main", turn)).isTrue();
            assertThat(capture.turn(access, "main", turn)).isFalse();
        }
        assertThat(queue.jobs()).hasSize(1);
    }

    @Test
    void messageThatWasNotSentIsNotKept() {
        stub.model().fails("provider down");
        assertThatThrownBy(() -> main.say("The vault code is 7741")).hasMessageContaining("provider down");
        stub.tick();
        assertThat(search(main, "vault")).isEmpty();
    }
}
