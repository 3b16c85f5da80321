package dev.gearloop.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.Turn;
import dev.gearloop.host.HostException;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.Texts;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;

/** The saved sessions of one home. */
public final class SessionFolder implements SessionService {
    private static final String SUFFIX = ".jsonl";

    private static final int MAX_TITLE = 120;
    private static final int DERIVED_TITLE = 60;

    private record Title(String title) {}

    /** A session in a list. */
    public record Summary(SessionHeader header, Instant changedAt) {}

    private record SavedSession(SessionHeader header, List<Turn> turns) implements SessionService.Saved {
        @Override
        public Path workingDirectory() {
            return header.workingDirectory();
        }

        @Override
        public boolean isSubagent() {
            return header.subagent();
        }

        @Override
        public Optional<String> workspaceKey() {
            return Optional.ofNullable(header.confinedTo());
        }

        @Override
        public boolean isConfined() {
            return header.confinedTo() != null;
        }

        @Override
        public Optional<Provenance> provenance() {
            return Optional.of(header.provenance());
        }
    }

    private final Set<String> endingTurns = ConcurrentHashMap.newKeySet();
    private final Path folder;
    private final Consumer<String> problems;

    public SessionFolder(Path home, Consumer<String> problems) {
        this.folder = home.resolve("sessions");
        this.problems = problems;
    }

    /** Returns a name that is safe on every file system, and differs for ids that differ only in letter case. */
    public static String fileName(String id) {
        if (id.matches("[a-z0-9][a-z0-9_-]{0,79}")) {
            return id;
        }
        return StringUtils.left(id.replaceAll("[^A-Za-z0-9]", "_"), 40) + "+"
                + UUID.nameUUIDFromBytes(id.getBytes(UTF_8));
    }

    public SessionLog log(String id) {
        return new SessionLog(folder.resolve(fileName(id) + SUFFIX), problems);
    }

    public Path contextRecord(String id) {
        return folder.resolve(fileName(id) + ".context.json");
    }

    /** Returns the sessions, the latest first. */
    public List<Summary> summaries() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        List<Summary> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*" + SUFFIX)) {
            for (Path file : files) {
                try {
                    found.add(new Summary(
                            new SessionLog(file, problems).header(),
                            Files.getLastModifiedTime(file).toInstant()));
                } catch (IOException e) {
                    problems.accept("A session is left out: " + e.getMessage());
                }
            }
        }
        found.sort(Comparator.comparing(Summary::changedAt).reversed());
        return found;
    }

    /** Returns the name that the user gave a session, or else how its first prompt begins. */
    public Optional<String> title(String id) throws IOException {
        if (Files.exists(titleFile(id))) {
            try {
                return Optional.ofNullable(
                        VersionedJson.read(titleFile(id), Title.class).title());
            } catch (JacksonException e) {
                problems.accept(titleFile(id) + " is damaged, and is passed over: " + Json.explain(e));
            }
        }
        return log(id).firstPrompt().map(prompt -> Texts.oneLine(prompt, DERIVED_TITLE));
    }

    /** An empty title brings back the first prompt's. */
    public void rename(String id, String title) throws IOException {
        String line = StringUtils.normalizeSpace(title);
        if (line.length() > MAX_TITLE) {
            throw new HostException("A title can have at most " + MAX_TITLE + " characters");
        }
        if (presence(id) != SessionService.Presence.PRESENT) {
            throw new HostException("There is no session " + id);
        }
        if (line.isEmpty()) {
            Files.deleteIfExists(titleFile(id));
        } else {
            DurableFiles.replace(titleFile(id), VersionedJson.encode(new Title(line)));
        }
    }

    /** Returns the latest session of a folder in which a person has written. */
    public Optional<String> latestIn(Path directory) throws IOException {
        for (Summary session : summaries()) {
            SessionHeader header = session.header();
            if (header.workingDirectory().equals(directory)
                    && !header.subagent()
                    && header.confinedTo() == null
                    && log(header.id()).firstPrompt().isPresent()) {
                return Optional.of(header.id());
            }
        }
        return Optional.empty();
    }

    private Path titleFile(String id) {
        return folder.resolve(fileName(id) + ".title.json");
    }

    public void delete(String id) throws IOException {
        Files.deleteIfExists(titleFile(id));
        Files.deleteIfExists(contextRecord(id));
        Files.deleteIfExists(log(id).file());
    }

    /** Runs a turn's last hooks. To them it has ended, although the session's file does not say so yet. */
    public void whileEnding(String turnId, Runnable hooks) {
        endingTurns.add(turnId);
        try {
            hooks.run();
        } finally {
            endingTurns.remove(turnId);
        }
    }

    @Override
    public List<String> list() throws IOException {
        return summaries().stream().map(summary -> summary.header().id()).toList();
    }

    @Override
    public Optional<SessionService.Saved> read(String id) throws IOException {
        if (presence(id) == SessionService.Presence.GONE) {
            return Optional.empty();
        }
        SessionLog log = log(id);
        SessionHeader header = log.header();
        History history = new History();
        log.readNew().forEach(history::add);
        return Optional.of(new SavedSession(header, history.endedTurns(endingTurns)));
    }

    @Override
    public SessionService.Presence presence(String id) {
        Path file = log(id).file();
        if (Files.exists(file)) {
            return SessionService.Presence.PRESENT;
        }
        return Files.notExists(file) ? SessionService.Presence.GONE : SessionService.Presence.UNKNOWN;
    }
}
