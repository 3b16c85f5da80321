package dev.gearloop.memory.importer;

import static java.util.Objects.requireNonNull;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Redactor;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.format.Formats;
import dev.gearloop.memory.importer.format.ImportItem;
import dev.gearloop.memory.importer.format.ItemSink;
import dev.gearloop.memory.importer.format.SourceFormat;
import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.run.PendingWrites;
import dev.gearloop.memory.importer.run.Tally;
import dev.gearloop.memory.importer.source.Source;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.importer.source.ZipArchive;
import dev.gearloop.support.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Imports the files that are no notes, each in its format, and says why one gave nothing. */
final class HistoryImport {
    private static final int MAX_MESSAGES_OF_A_TURN = 200;

    private final Format format;
    private final Destinations destinations;
    private final Tally tally;
    private final ItemWriter writer;
    private final PendingWrites writes;

    HistoryImport(Format format, Destinations destinations, Redactor redactor, PendingWrites writes, Tally tally) {
        this.format = format;
        this.destinations = destinations;
        this.tally = tally;
        this.writes = writes;
        writer = new ItemWriter(destinations, redactor, writes, tally);
    }

    /** A file that cannot be read is reported. Only a failure of the store, or a cancellation, is thrown. */
    void read(SourceFolder.File file, boolean isInFolder) throws IOException {
        try {
            Source source = Source.of(file.path(), file.name());
            if (ZipArchive.isOne(source)) {
                readArchive(source);
            } else {
                read(source, isInFolder);
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (IOException | IllegalArgumentException e) {
            tally.unreadable(file.name(), Failures.explain(e));
        }
    }

    private void readArchive(Source source) throws IOException {
        try (ZipArchive archive = new ZipArchive(source)) {
            List<Source> files = archive.jsonFiles();
            if (files.isEmpty()) {
                tally.unused(
                        source.name(),
                        "it holds no JSON file; unpack it, and name the folder of notes or the zip file that it holds");
            }
            files.forEach(file -> read(file, /* isInFolder= */ true));
        }
    }

    private void read(Source source, boolean isInFolder) {
        FileSink sink = new FileSink(source);
        try {
            Optional<SourceFormat> chosen =
                    isInFolder ? Formats.forFound(source, format) : Formats.forNamed(source, format);
            if (chosen.isPresent()) {
                chosen.get().read(source, sink);
            } else {
                sink.leaveOut(
                        format == Format.AUTO
                                ? "it is of no known format"
                                : "it is not of the format " + format.label());
            }
        } catch (IOException | IllegalArgumentException e) {
            sink.problem(source.name(), Failures.explain(e));
        }
        sink.finish();
    }

    /** Gathers one file's messages into turns. It throws a failure of the store unchecked, so that no format takes it for its own. */
    private final class FileSink implements ItemSink {
        private final Source source;
        private final List<ImportItem> turn = new ArrayList<>();
        private Optional<String> reason = Optional.empty();
        private boolean gaveSomething;

        FileSink(Source source) {
            this.source = source;
        }

        @Override
        public void accept(ImportItem item) {
            if (!continuesTurn(item)) {
                writeTurn();
            }
            turn.add(item);
        }

        @Override
        public void links(ImportItem.Exported workspace, List<String> keys) {
            try {
                writes.link(writer.target(workspace), keys);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void erased(boolean local, List<String> ids) {
            try {
                writes.markErased(local, ids);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void problem(String where, String what) {
            tally.problem(where, what);
            leaveOut(what);
        }

        @Override
        public void leaveOut(String why) {
            reason = reason.or(() -> Optional.of(why));
        }

        @Override
        public Path assumeFolder(Predicate<Path> isItsFolder) {
            return destinations.assumeFolder(isItsFolder);
        }

        void finish() {
            writeTurn();
            if (!gaveSomething) {
                tally.unused(
                        source.name(),
                        reason.orElseGet(() -> source.path().toFile().length() == 0
                                ? "it is empty"
                                : "it holds nothing that a person or the assistant said, in a known format"));
            }
        }

        private boolean continuesTurn(ImportItem item) {
            return !turn.isEmpty()
                    && turn.size() < MAX_MESSAGES_OF_A_TURN
                    && item.isMessage()
                    && item.entry().isByAssistant()
                    && turn.get(0).isMessage()
                    && Objects.equals(item.folder(), turn.get(0).folder())
                    && item.entry()
                            .get(Entry.SESSION)
                            .equals(turn.get(0).entry().get(Entry.SESSION));
        }

        private void writeTurn() {
            List<ImportItem> items = List.copyOf(turn);
            turn.clear();
            try {
                tally.stopIfCancelled();
                if (items.isEmpty()) {
                    return;
                }
                if (writer.write(items, source.folder())) {
                    gaveSomething = true;
                } else {
                    leaveOut(Destinations.OFF);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
