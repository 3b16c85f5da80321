package dev.gearloop.tasks.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.Provenance;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Json;
import dev.gearloop.support.JsonText;
import dev.gearloop.taskformat.TaskJson;
import dev.gearloop.tasks.model.BackupFile;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.PrivateOwner;
import dev.gearloop.tasks.model.State;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.model.TaskRecord;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The task files: the synced ones, and the private ones. The caller holds the memory root's lock while it writes. */
record BackupFolder(Path memoryRoot, Path privateFolder) {

    private static final Pattern NO_WORD = Pattern.compile("[^a-z0-9]+");
    private static final long MAX_BYTES = 1024 * 1024;

    private static final String PRIVATE_TO = "privateTo";
    // Release 0.1.0 would restore a task without its end, but leaves a state alone that it does not know.
    private static final String LIMITED = "limited";
    private static final String ACTUAL_STATE = "actualState";
    private static final String INDEX_OF_FIRST_RELEASE = "Pausing does not stop a live task";

    /** The files that were understood, and the others, each with the cause. */
    record Content(List<BackupFile> backups, List<String> unreadable) {}

    /** Whether a write waits for the disk. */
    enum Durability {
        FLUSHED,
        UNFLUSHED
    }

    Path folder() throws IOException {
        Path folder = memoryRoot.resolve("global/tasks");
        if (Files.isSymbolicLink(folder) || Files.isSymbolicLink(memoryRoot.resolve("global"))) {
            throw new IOException(folder + " is behind a link, so it is not used");
        }
        return folder;
    }

    Content read() throws IOException {
        Content content = new Content(new ArrayList<>(), new ArrayList<>());
        for (Path folder : List.of(folder(), privateFolder)) {
            if (Files.isDirectory(folder)) {
                readInto(content, folder);
            }
        }
        Collections.sort(content.unreadable());
        return content;
    }

    private void readInto(Content content, Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*.[jJ][sS][oO][nN]")) {
            for (Path file : files) {
                // A file's name comes from its task's title, and this list goes into the synced index.
                String name = folder.equals(privateFolder)
                        ? "a file in data/tasks/private"
                        : file.getFileName().toString();
                try {
                    content.backups().add(read(file));
                } catch (JacksonException e) {
                    content.unreadable()
                            .add(name + ": it is not valid JSON"
                                    + (e.getLocation() == null
                                            ? ""
                                            : " at line " + e.getLocation().getLineNr()));
                } catch (IOException e) {
                    content.unreadable().add(name + ": it cannot be opened");
                } catch (IllegalArgumentException e) {
                    content.unreadable().add(name + ": " + e.getMessage());
                }
            }
        }
    }

    List<BackupFile> write(Task task, TaskRecord record, State state, Instant now, Durability durability)
            throws IOException {

        List<BackupFile> written = new ArrayList<>();
        for (BackupFile old : targetsOf(task)) {
            BackupFile backup =
                    new BackupFile(old.fileName(), TaskJson.format(now), state.label(), record, old.privateTo());
            ObjectNode json = JsonNodeFactory.instance
                    .objectNode()
                    .put("backedUpAt", backup.backedUpAt())
                    .put("state", backup.state())
                    .set("record", record.json());
            if (record.hasEnd() && !state.isOver()) {
                json.put("state", LIMITED).put(ACTUAL_STATE, backup.state());
            }
            backup.privateTo().ifPresent(owner -> json.set(PRIVATE_TO, Json.MAPPER.valueToTree(owner)));
            String text = json.toPrettyString().replace("\r\n", "\n") + "\n";
            replace(folderFor(backup.privateTo()).resolve(backup.fileName()), text.getBytes(UTF_8), durability);
            written.add(backup);
        }
        return written;
    }

    /** Returns where the synced files of live tasks come from, also those that are yet to be written. */
    Map<Path, Provenance> originsOf(List<Task> tasks) throws IOException {
        Map<Path, Provenance> origins = new HashMap<>();
        Path synced = folder();
        for (Task task : tasks) {
            Optional<Provenance> origin = task.live().flatMap(LiveTask::origin);
            if (origin.isPresent()) {
                targetsOf(task).stream()
                        .filter(file -> file.privateTo().isEmpty())
                        .forEach(file -> origins.put(synced.resolve(file.fileName()), origin.get()));
            }
        }
        return origins;
    }

    private List<BackupFile> targetsOf(Task task) throws IOException {
        return task.files().isEmpty()
                ? List.of(new BackupFile(freeName(task), "", "", task.record(), task.privateTo()))
                : task.files();
    }

    /** Release 0.1.0 words the page differently. Its page stays until a task changes, or the two would never stop syncing. */
    void writeIndex(String page) throws IOException {
        Path index = folder().resolve("index.md");
        Path lastWritten = privateFolder.resolveSibling("index.digest");
        byte[] digest = UUID.nameUUIDFromBytes(page.getBytes(UTF_8)).toString().getBytes(UTF_8);
        boolean isOlderWording = Files.isRegularFile(index, LinkOption.NOFOLLOW_LINKS)
                && new String(Files.readAllBytes(index), UTF_8).contains(INDEX_OF_FIRST_RELEASE);
        if (!isOlderWording || !Files.exists(lastWritten) || !Arrays.equals(Files.readAllBytes(lastWritten), digest)) {
            replace(index, page.getBytes(UTF_8), Durability.FLUSHED);
            replace(lastWritten, digest, Durability.UNFLUSHED);
        }
    }

    /** Replaces a file, unless it holds that content already. */
    static void replace(Path file, byte[] content, Durability durability) throws IOException {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Arrays.equals(Files.readAllBytes(file), content)) {
            return;
        }
        if (durability == Durability.FLUSHED) {
            DurableFiles.replaceUnderLock(file, content);
        } else {
            DurableFiles.replaceUnderLockWithoutFlush(file, content);
        }
    }

    private Path folderFor(Optional<PrivateOwner> privateTo) throws IOException {
        return privateTo.isPresent() ? privateFolder : folder();
    }

    private BackupFile read(Path file) throws IOException {
        BasicFileAttributes attributes =
                Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!attributes.isRegularFile() || attributes.size() > MAX_BYTES) {
            throw new IllegalArgumentException("it is not a plain file of at most 1 MB");
        }
        JsonNode json = JsonText.reader().readTree(Files.readAllBytes(file));
        if (json.path("version").asInt(1) > 1) {
            throw new IllegalArgumentException("it was written by a newer version");
        }
        Optional<PrivateOwner> privateTo = file.startsWith(privateFolder)
                ? Optional.of(Json.MAPPER.treeToValue(json.required(PRIVATE_TO), PrivateOwner.class))
                : Optional.empty();
        JsonNode state = json.path("state").asString("").equals(LIMITED) ? json.path(ACTUAL_STATE) : json.path("state");
        return new BackupFile(
                file.getFileName().toString(),
                json.path("backedUpAt").asString(""),
                state.asString(State.PENDING.label()),
                TaskRecord.of(json.path("record")),
                privateTo);
    }

    // The name may belong to a file that cannot be read, and that is never overwritten.
    private String freeName(Task task) throws IOException {
        TaskRecord record = task.record();
        String slug = NO_WORD.matcher(record.title().toLowerCase(Locale.ROOT))
                .replaceAll(" ")
                .strip()
                .replace(' ', '-');
        String stem = (slug.isEmpty() ? "task" : slug.substring(0, Math.min(40, slug.length()))) + "-" + task.key();
        String name = stem + ".json";
        for (int copy = 2; Files.exists(folderFor(task.privateTo()).resolve(name), LinkOption.NOFOLLOW_LINKS); copy++) {
            name = stem + "-" + copy + ".json";
        }
        return name;
    }
}
