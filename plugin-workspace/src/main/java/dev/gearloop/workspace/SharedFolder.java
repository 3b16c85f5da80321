package dev.gearloop.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Session;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder, its notes and its outputs. */
record SharedFolder(Path path) {
    static final String DATABASE = ".agentctl-workspace.db";
    private static final Set<String> HIDDEN = Set.of(DATABASE, DATABASE + "-wal", DATABASE + "-shm");

    /** A file with its size, or a folder without one. */
    record Output(String name, @Nullable Long bytes) {}

    /** Returns the folder that a session's project has by default. */
    static SharedFolder of(Session session, Path data) throws IOException {
        Path directory = Files.exists(session.workingDirectory())
                ? session.workingDirectory().toRealPath()
                : session.workingDirectory();
        Path project = Stream.iterate(directory, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .orElse(directory);
        return session.workspaceKey()
                .map(key -> ofWorkspace(key, data))
                .orElseGet(() -> named(String.valueOf(project.getFileName()), project.toString(), data));
    }

    /** Returns the folder of a workspace that the harness has named. */
    static SharedFolder ofWorkspace(String key, Path data) {
        return named(key, "key:" + key, data);
    }

    private static SharedFolder named(String name, String identity, Path data) {
        String slug = name.replaceAll("[^A-Za-z0-9]+", "-");
        return new SharedFolder(data.resolve(slug.substring(0, Math.min(40, slug.length())) + "-"
                + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(24)));
    }

    /** Deletes the folder with all that it holds. Links are removed, not followed. */
    void delete() throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> files = Files.walk(path)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Returns a file that exists, and that only the user can read if it is new. */
    Path privateFile(String name) throws IOException {
        try {
            return Files.createFile(create().resolve(name), permissions("rw-------"));
        } catch (FileAlreadyExistsException e) {
            return path.resolve(name);
        }
    }

    // One write in append mode, which is all that keeps other programs' notes apart from ours.
    void appendNote(String note, Instant at) throws IOException {
        try (FileOutputStream notes =
                new FileOutputStream(privateFile("notes.md").toFile(), /* append= */ true)) {
            notes.write(("[" + at.truncatedTo(ChronoUnit.SECONDS) + "] " + note + "\n").getBytes(UTF_8));
            notes.getFD().sync();
        }
    }

    List<Output> outputs() throws IOException {
        try (Stream<Path> files = Files.list(create())) {
            return files.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                            || Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
                    .map(file -> new Output(
                            file.getFileName().toString(),
                            Files.isDirectory(file) ? null : file.toFile().length()))
                    .filter(output ->
                            !HIDDEN.contains(output.name()) && !output.name().startsWith(".agentctl-output-"))
                    .sorted(Comparator.comparing(output -> output.name().getBytes(UTF_8), Arrays::compareUnsigned))
                    .toList();
        }
    }

    private Path create() throws IOException {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new IOException("it is a file, not a folder");
        }
        return Files.isDirectory(path) ? path : Files.createDirectories(path, permissions("rwx------"));
    }

    private FileAttribute<?>[] permissions(String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
