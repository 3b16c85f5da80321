package dev.gearloop.memory.index;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.Entries;
import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.store.EntryStore;
import dev.gearloop.memory.store.file.FileEntryStore;
import dev.gearloop.memory.store.file.StoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LuceneRetrieverTest extends MemoryFixture {

    @ParameterizedTest
    @ValueSource(strings = {"missing", "truncated", "scrambled"})
    void damagedIndexIsBuiltAgain(String damage) throws IOException {
        remember(main, "The kettle is blue");
        stub.tick();
        stub.close();
        try (Stream<Path> files = Files.list(stub.home().resolve("data/memory/index-5"))) {
            for (Path file : files.toList()) {
                byte[] bytes = Files.readAllBytes(file);
                Files.delete(file);
                Arrays.fill(bytes, bytes.length / 2, bytes.length / 2 + 20, (byte) 7);
                if (!damage.equals("missing")) {
                    Files.write(file, damage.equals("truncated") ? Arrays.copyOf(bytes, 10) : bytes);
                }
            }
        }
        assertThat(search(main, "kettle")).containsExactly("The kettle is blue");
        stub.tick();
    }

    @Test
    void storeIsSearchedInMemoryIfTheIndexCannotBeWritten() throws IOException {
        write(
                "home/memory/global/semantic.md",
                IntStream.range(0, 300)
                        .mapToObj(number -> "- Note n" + number + "\n")
                        .collect(joining()));
        Files.createDirectories(stub.home().resolve("data/memory/.index-5.lock"));
        assertThat(search(main, "n299")).first().isEqualTo("Note n299");
    }

    @Nested
    class Directly {
        private PluginContext context;
        private EntryStore store;
        private EntryRetriever retriever;

        @BeforeEach
        void open() throws IOException {
            context = pluginContext();
            store = new FileEntryStore(context, new StoreFiles(context, context::memoryRoot));
            retriever = new LuceneRetriever(context, store);
            store.append(Partition.GLOBAL, Layer.SEMANTIC, List.of(Entries.entry("first", "Coffee at nine")));
            retriever.open();
        }

        @AfterEach
        void close() throws IOException {
            retriever.close();
        }

        static Stream<Arguments> filters() {
            Instant later = Entries.AT.plusSeconds(1);
            return Stream.of(
                    Arguments.of(EntryFilter.everything().current(), true),
                    Arguments.of(EntryFilter.nothing(), false),
                    Arguments.of(EntryFilter.Flag.CURATED.and(EntryFilter.partition(Partition.GLOBAL)), true),
                    Arguments.of(EntryFilter.Flag.CURATED.and(EntryFilter.Flag.PINNED), false),
                    Arguments.of(EntryFilter.Flag.PINNED.or(EntryFilter.id("tea")), true),
                    Arguments.of(EntryFilter.everything().except(EntryFilter.layer(Layer.SEMANTIC)), false),
                    Arguments.of(new EntryFilter.Between(Entries.AT, Entries.AT), true),
                    Arguments.of(new EntryFilter.Between(later, later), false),
                    Arguments.of(new EntryFilter.WrittenBefore(LocalDate.of(2030, 1, 1)), false));
        }

        @ParameterizedTest
        @MethodSource("filters")
        void filterTreatsAFreshWriteAsItTreatsAnIndexedOne(EntryFilter filter, boolean selected) throws IOException {
            retriever.appended(
                    store.append(Partition.GLOBAL, Layer.SEMANTIC, List.of(Entries.entry("tea", "Tea at four"))));

            assertThat(retriever.match("Tea at four", filter, 0).same()).hasSize(selected ? 1 : 0);
            retriever.persist();
            assertThat(retriever.match("Tea at four", filter, 0).same()).hasSize(selected ? 1 : 0);
        }

        @Test
        void editReplacesTheEntryThatIsOnDisk() throws IOException {
            retriever.persist();
            EntryLocation location = retriever.read(EntrySearcher::locations).get(0);
            store.update(location, entry -> Optional.of(entry.withIdAndText(entry.id(), "Coffee at ten")));

            List<StoredEntry> all = retriever.read(searcher -> searcher.list(EntryFilter.everything()));
            assertThat(all).extracting(stored -> stored.entry().text()).containsExactly("Coffee at ten");
        }

        @Test
        void failureOfAQueryLeavesTheSharedIndexAlone() throws IOException {
            retriever.persist();
            Path marker = Files.createFile(folder.resolve("probe/data/probe/index-5/marker"));

            assertThatThrownBy(() -> retriever.read(searcher -> {
                        throw new IllegalStateException("a bug");
                    }))
                    .hasMessage("a bug");
            assertThat(marker).exists();
        }

        @Test
        void failureToWriteLeavesTheSharedIndexAlone() throws IOException {
            retriever.persist();
            Path marker = Files.createFile(folder.resolve("probe/data/probe/index-5/marker"));
            EntryStore failing = mock(EntryStore.class, delegatesTo(store));
            store.append(Partition.GLOBAL, Layer.SEMANTIC, List.of(Entries.entry("tea", "Tea at four")));
            doAnswer(delegatesTo(store))
                    .doThrow(new UncheckedIOException(new IOException("No space left")))
                    .doAnswer(delegatesTo(store))
                    .when(failing)
                    .read(any());

            try (EntryRetriever other = new LuceneRetriever(context, failing)) {
                assertThatThrownBy(other::persist).hasMessageContaining("No space left");
            }
            assertThat(marker).exists();
        }

        @Test
        void deletedFileTakesItsEntriesWithIt() throws IOException {
            retriever.persist();
            Files.delete(folder.resolve("probe/memory/global/semantic.md"));

            int count = retriever.read(searcher -> searcher.count(EntryFilter.everything()));
            assertThat(count).isZero();
        }
    }
}
