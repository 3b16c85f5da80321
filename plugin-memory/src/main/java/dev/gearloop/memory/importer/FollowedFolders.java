package dev.gearloop.memory.importer;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.run.ImportReport;
import dev.gearloop.memory.importer.run.Progress;
import dev.gearloop.memory.state.StateFiles;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Workspaces;
import dev.gearloop.memory.workspace.WriteScope;
import dev.gearloop.support.Failures;
import dev.gearloop.support.JsonStateFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The notes that this machine keeps in step, in idle time. */
public final class FollowedFolders {
    public static final String PASS = "follow";

    /**
     * A folder, or a single note.
     *
     * @param partition where its entries went when the user named it
     * @param provenance the session that named it; the rules are asked again on every pass
     * @param problem why the last pass could not read all of it, or empty
     */
    public record Followed(String path, WriteScope scope, Partition partition, Provenance provenance, String problem) {
        Followed with(String newProblem) {
            return new Followed(path, scope, partition, provenance, newProblem);
        }
    }

    /** What a pass did. It goes into the run log, so it names no note. */
    public record Changes(int added, int replaced, int retired) {}

    record Saved(List<Followed> folders) {}

    private final JsonStateFile<Saved> file;
    private final Importer importer;
    private final Workspaces workspaces;

    public FollowedFolders(PluginContext context, Importer importer, Workspaces workspaces) {
        file = StateFiles.of(context, "followed", Saved.class, new Saved(List.of()));
        this.importer = importer;
        this.workspaces = workspaces;
    }

    /** Imports the notes now, and follows them from then on. */
    public ImportReport follow(Access access, Path path, WriteScope scope, Progress progress) throws IOException {
        Importer.Request request = request(path, scope);
        if (Files.isRegularFile(path) && !request.isNote(path.toString())) {
            throw new ToolException(
                    "invalid_input", "Only Markdown notes can be followed; memory_import reads " + path + " once");
        }
        ImportReport report = importer.run(access, request, progress);
        Followed added = new Followed(path.toString(), scope, access.partitionToWrite(scope), access.provenance(), "");
        file.update(saved -> new Saved(Stream.concat(
                        saved.folders().stream().filter(other -> !isSame(other, added)), Stream.of(added))
                .toList()));
        return report;
    }

    /** Stops following a path. Its entries stay. */
    public void stop(Access access, Path path) throws IOException {
        access.requireWriter();
        List<Followed> stopped = list(access).stream()
                .filter(followed -> followed.path().equals(path.toString()))
                .toList();
        if (stopped.isEmpty()) {
            throw new ToolException("not_found", path + " is not followed; memory_follow without a path lists what is");
        }
        file.update(saved -> new Saved(saved.folders().stream()
                .filter(other -> stopped.stream().noneMatch(each -> isSame(each, other)))
                .toList()));
    }

    /** Returns those that a session may know of. */
    public List<Followed> list(Access access) throws IOException {
        access.requireUnconfined();
        return file.read().folders().stream()
                .filter(followed -> access.reaches(followed.partition()))
                .toList();
    }

    /** Returns a line for each folder that is not in step. */
    public List<String> problems(Access access) throws IOException {
        return list(access).stream()
                .filter(followed -> !followed.problem().isEmpty())
                .map(followed -> "The notes in " + followed.path()
                        + " are not all followed, and their entries stay as they are: " + followed.problem())
                .toList();
    }

    public boolean isAnyFollowed() throws IOException {
        return !file.read().folders().isEmpty();
    }

    /** Brings each folder in step. One that is missing does not stop the others. */
    public Changes catchUp(IdleTick tick) throws IOException {
        List<ImportReport> reports = new ArrayList<>();
        for (Followed followed : file.read().folders()) {
            String problem;
            try {
                Access access = workspaces.ofEarlier(followed.provenance());
                Optional<ImportReport> report =
                        importer.catchUp(access, request(Path.of(followed.path()), followed.scope()), progressOf(tick));
                report.ifPresent(reports::add);
                problem = report.flatMap(done -> done.problems().stream().findFirst())
                        .orElse("");
            } catch (ToolException | AccessDeniedException e) {
                problem = Failures.explain(e);
            }
            Followed now = followed.with(problem);
            file.update(saved -> new Saved(saved.folders().stream()
                    .map(other -> other.equals(followed) ? now : other)
                    .toList()));
        }
        return new Changes(
                sum(reports, ImportReport::added),
                sum(reports, ImportReport::replaced),
                sum(reports, ImportReport::retired));
    }

    private static Importer.Request request(Path path, WriteScope scope) {
        return new Importer.Request(path, Format.AUTO, scope, /* dryRun= */ false, /* notesOnly= */ true);
    }

    private static boolean isSame(Followed one, Followed other) {
        return one.path().equals(other.path())
                && one.partition().key().equals(other.partition().key());
    }

    private static int sum(List<ImportReport> reports, ToIntFunction<ImportReport> count) {
        return reports.stream().mapToInt(count).sum();
    }

    private static Progress progressOf(IdleTick tick) {
        return new Progress((done, message) -> {}, tick::isCancelled);
    }
}
