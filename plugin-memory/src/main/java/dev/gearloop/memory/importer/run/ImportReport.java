package dev.gearloop.memory.importer.run;

import java.util.List;

/**
 * What an import did, or in a dry run would do. A message counts once, however many pieces it became.
 *
 * @param imported those added and those replaced
 * @param skipped what memory has already, or must not have
 * @param failed the files, lines and conversations that could not be read
 * @param problems the first of those, each with its cause
 * @param unused how many files gave nothing
 * @param unusedFiles the first thousand of those
 * @param notices what was imported otherwise than the user may expect
 */
public record ImportReport(
        int imported,
        int skipped,
        int redacted,
        int failed,
        List<String> problems,
        int added,
        int replaced,
        int retired,
        int unused,
        List<UnusedFile> unusedFiles,
        List<String> notices,
        boolean dryRun) {
    /** A file that gave nothing. */
    public record UnusedFile(String file, String reason) {}
}
