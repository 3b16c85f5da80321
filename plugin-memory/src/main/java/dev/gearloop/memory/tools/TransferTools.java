package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.api.ToolCall;
import dev.gearloop.api.ToolException;
import dev.gearloop.memory.exporter.Exporter;
import dev.gearloop.memory.importer.ImportRun;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.log.PassLog;
import dev.gearloop.memory.service.Memory;
import dev.gearloop.memory.sync.Sync;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.memory.workspace.WriteScope;
import dev.gearloop.support.Texts;
import dev.gearloop.support.UserPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools that move memory: {@code memory_import}, {@code memory_export} and {@code memory_sync}. */
public record TransferTools(Memory memory, Handlers handlers) {
    record ImportInput(
            @JsonPropertyDescription("A file or a folder") String path,
            @JsonProperty(defaultValue = "auto") Format format,
            @Nullable WriteScope scope) {}

    record ExportInput(
            @JsonPropertyDescription("A new file") String path,
            @JsonProperty(defaultValue = "all") Scope scope) {}

    record SyncInput(
            @JsonPropertyDescription("Merge with a remote whose history diverged") @Nullable
            Boolean rejoin) {}

    public Tool<?, ?> importer() {
        return Tool.builder("memory_import", ImportInput.class, ImportRun.Report.class)
                .description(
                        "Imports transcripts, Markdown notes, Claude Code's memory and sessions, server-memory files or an export. Use it when the user asks.")
                .idempotent()
                .timeLimit(Duration.ofHours(1))
                .handler(handlers.writing((input, call) -> new ImportRun(
                                memory,
                                memory.workspaces().of(call.session()),
                                input.scope() == WriteScope.GLOBAL,
                                call)
                        .from(path(input.path(), call), input.format())))
                .render((input, report) -> "Imported " + report.imported() + ", skipped " + report.skipped() + "."
                        + (report.redacted() == 0
                                ? ""
                                : " " + Texts.count(report.redacted(), "secret was", "secrets were") + " redacted.")
                        + (report.failed() == 0
                                ? ""
                                : " " + report.failed() + " could not be read:" + lines(report.problems())))
                .build();
    }

    public Tool<?, ?> exporter() {
        return Tool.builder("memory_export", ExportInput.class, Exporter.Report.class)
                .description(
                        "Writes memory to a JSON Lines file that memory_import reads back. Use it when the user asks.")
                .timeLimit(Duration.ofHours(1))
                .handler(handlers.reading((input, call) -> new Exporter(
                                memory, memory.workspaces().of(call.session()))
                        .to(path(input.path(), call), input.scope())))
                .render((input, report) -> "Exported " + Texts.count(report.exported(), "entry", "entries") + " to "
                        + report.path() + "." + lines(report.problems()))
                .build();
    }

    public Tool<?, ?> sync() {
        return Tool.builder("memory_sync", SyncInput.class, Sync.Report.class)
                .description(
                        "Commits memory and syncs it with its git remote now. This also happens by itself; use it when the user changes machines.")
                .idempotent()
                .openWorld()
                .timeLimit(Duration.ofMinutes(10))
                .handler(handlers.reading(this::syncNow))
                .render((input, report) -> (report.committed() ? "Committed. " : "Nothing new to commit. ")
                        + (memory.settings().remote() == null
                                ? "No remote is set; set memory.remote to share memory between machines."
                                : (report.pulled() ? "Pulled changes. " : "Nothing to pull. ")
                                        + (report.pushed() ? "Pushed." : "Nothing to push."))
                        + lines(report.problems()))
                .build();
    }

    private Sync.Report syncNow(SyncInput input, ToolCall call) throws IOException {
        Access access = memory.workspaces().of(call.session());
        access.requireWriter();
        access.requireUnconfined();
        return new PassLog(memory.context())
                .run("sync", () -> new Sync(memory).sync(requireNonNullElse(input.rejoin(), false)));
    }

    private static Path path(String typed, ToolCall call) {
        if (typed.isBlank()) {
            throw new ToolException("invalid_input", "The path is empty");
        }
        return UserPaths.resolve(call.session().workingDirectory(), typed);
    }

    static String lines(List<String> problems) {
        return problems.stream().map(problem -> "\n- " + problem).collect(joining());
    }
}
