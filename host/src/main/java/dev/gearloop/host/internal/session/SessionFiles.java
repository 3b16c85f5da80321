package dev.gearloop.host.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.PathLock;
import dev.gearloop.api.Provenance;
import dev.gearloop.host.PathLocks;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** What the host has recorded of each session, a file each. It holds nothing that the session said. */
record SessionFiles(Path folder) {
    /**
     * One session.
     *
     * @param contextRecords the files in which its harness has the delivered context kept
     */
    record Saved(String id, List<Provenance> places, List<Path> contextRecords) {
        Saved with(Provenance place, Optional<Path> contextRecord) {
            return new Saved(
                    id,
                    Stream.concat(places.stream(), Stream.of(place)).distinct().toList(),
                    Stream.concat(contextRecords.stream(), contextRecord.map(Path::toAbsolutePath).stream())
                            .distinct()
                            .toList());
        }
    }

    Saved read(String sessionId) throws IOException {
        Path file = file(sessionId);
        return Files.exists(file) ? read(file) : new Saved(sessionId, List.of(), List.of());
    }

    List<Saved> all() throws IOException {
        List<Saved> sessions = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*.json")) {
                for (Path file : files) {
                    sessions.add(read(file));
                }
            }
        }
        return sessions;
    }

    void add(String sessionId, Provenance place, Optional<Path> contextRecord) throws IOException {
        Saved known = read(sessionId);
        if (!known.with(place, contextRecord).equals(known)) {
            try (PathLock ignored = PathLocks.acquire(folder)) {
                DurableFiles.replaceUnderLock(
                        file(sessionId), VersionedJson.encode(read(sessionId).with(place, contextRecord)));
            }
        }
    }

    /** Removes a session's context records, and then what leads to them. */
    void delete(Saved session) throws IOException {
        for (Path contextRecord : session.contextRecords()) {
            Files.deleteIfExists(contextRecord);
        }
        Files.deleteIfExists(file(session.id()));
    }

    private static Saved read(Path file) throws IOException {
        try {
            return VersionedJson.read(file, Saved.class);
        } catch (JacksonException e) {
            throw new IOException(file + " is damaged; delete it: " + Json.explain(e), e);
        }
    }

    private Path file(String sessionId) {
        return folder.resolve(UUID.nameUUIDFromBytes(sessionId.getBytes(UTF_8)) + ".json");
    }
}
