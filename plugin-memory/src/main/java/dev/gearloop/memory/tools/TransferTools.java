package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.exporter.Exporter;
import dev.gearloop.memory.importer.Importer;
import dev.gearloop.memory.importer.format.Format;
import dev.gearloop.memory.importer.run.ImportReport;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.memory.workspace.WriteScope;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** {@code memory_import} and {@code memory_export}. */
public final class TransferTools {

    private final Handlers handlers;
    private final Importer importer;
    private final Exporter exporter;

    public TransferTools(Handlers handlers, Importer importer, Exporter exporter) {
        this.handlers = handlers;
        this.importer = importer;
        this.exporter = exporter;
    }

    record ImportInput(
            @JsonPropertyDescription("A file or a folder") String path,
            @JsonProperty(defaultValue = "auto") Format format,
            @Nullable WriteScope scope,

            @JsonPropertyDescription("Only report what would happen")
            @JsonProperty(value = "dry_run", defaultValue = "false")
            boolean dryRun) {}

    record ExportInput(
            @JsonPropertyDescription("A new file") String path,
            @JsonProperty(defaultValue = "all") Scope scope,

            @JsonPropertyDescription(
                    "Also forgotten entries, links and the ids of erased entries, for a move to another store")
            @JsonProperty(defaultValue = "false")
            boolean everything) {}

    public Tool<?, ?> importTool() {
        return Tool.builder("memory_import", ImportInput.class, ImportReport.class)
                .description(
                        "Imports Markdown notes, coding agents' sessions, or an export of ChatGPT, Claude.ai or a memory. Use it when the user asks.")
                .idempotent()
                .timeLimit(Duration.ofHours(1))
                .nonDestructive()
                .closedWorld()
                .handler(handlers.writing(this::runImport))
                .render((input, report) -> ImportText.of(report))
                .build();
    }

    public Tool<?, ?> exportTool() {
        return Tool.builder("memory_export", ExportInput.class, Exporter.Report.class)
                .description(
                        "Writes memory to a JSON Lines file that memory_import reads back. Use it when the user asks.")
                .timeLimit(Duration.ofHours(1))
                .nonDestructive()
                .closedWorld()
                .handler(handlers.reading((input, caller) -> exporter.export(
                        caller.access(),
                        input.scope(),
                        input.everything() ? Exporter.Extent.EVERYTHING : Exporter.Extent.CURRENT,
                        caller.path(input.path()))))
                .render((input, report) -> "Exported " + Texts.count(report.exported(), "entry", "entries") + " to "
                        + report.path() + "." + Bullets.of(report.problems()))
                .build();
    }

    private ImportReport runImport(ImportInput input, Caller caller) throws IOException {
        WriteScope scope = requireNonNullElse(input.scope(), WriteScope.WORKSPACE);
        Importer.Request request = new Importer.Request(
                caller.path(input.path()), input.format(), scope, input.dryRun(), /* notesOnly= */ false);
        return importer.run(caller.access(), request, caller.progress());
    }
}
