package dev.gearloop.memory.tools;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.importer.run.ImportReport;
import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts an import's report into words. */
final class ImportText {
    private static final int MAX_FILES_OF_A_REASON = 30;

    private ImportText() {}

    static String of(ImportReport report) {
        String text = (report.dryRun() ? "A dry run; nothing is written. " : "") + "Imported " + report.imported()
                + ", skipped " + report.skipped() + ". Added " + report.added() + ", replaced " + report.replaced()
                + ", retired " + report.retired() + ".";
        if (report.redacted() > 0) {
            text += " " + Texts.count(report.redacted(), "secret was", "secrets were") + " redacted.";
        }
        if (report.failed() > 0) {
            text += "\n" + report.failed() + " could not be read:" + Bullets.of(report.problems());
        }
        if (report.unused() > 0) {
            text += "\n" + Texts.count(report.unused(), "file", "files") + " gave nothing:"
                    + Bullets.of(byReason(report.unusedFiles()));
        }
        return report.notices().isEmpty() ? text : text + "\nNote:" + Bullets.of(report.notices());
    }

    private static List<String> byReason(List<ImportReport.UnusedFile> files) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        files.forEach(file -> names.computeIfAbsent(file.reason(), reason -> new ArrayList<>())
                .add(file.file()));
        return names.entrySet().stream()
                .map(group -> list(group.getValue()) + ": " + group.getKey())
                .toList();
    }

    private static String list(List<String> names) {
        int more = names.size() - MAX_FILES_OF_A_REASON;
        return names.stream().limit(MAX_FILES_OF_A_REASON).collect(joining(", "))
                + (more > 0 ? " and " + more + " more" : "");
    }
}
