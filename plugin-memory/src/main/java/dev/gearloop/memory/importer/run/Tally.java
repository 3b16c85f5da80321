package dev.gearloop.memory.importer.run;

import dev.gearloop.support.Redaction;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts what an import does, reports its progress, and stops it when it is cancelled. */
public final class Tally {
    /** What can become of a message or a line. */
    public enum Outcome {
        ADDED,
        REPLACED,
        RETIRED,
        SKIPPED
    }

    public static final String CANCELLED = "The import was cancelled; run it again to take the rest";

    private static final int PROGRESS_INTERVAL = 2_000;
    private static final int MAX_PROBLEMS = 20;
    private static final int MAX_UNUSED_FILES = 1_000;

    private final Progress progress;
    private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    private final List<String> problems = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final List<ImportReport.UnusedFile> unusedFiles = new ArrayList<>();
    private int done;
    private int redacted;
    private int failed;
    private int unused;

    public Tally(Progress progress) {
        this.progress = progress;
    }

    public void count(Outcome outcome) throws InterruptedIOException {
        counts.merge(outcome, 1, Integer::sum);
        if (++done % PROGRESS_INTERVAL == 0) {
            progress.report(done, "Imported " + imported() + ", skipped " + countOf(Outcome.SKIPPED));
            stopIfCancelled();
        }
    }

    public void stopIfCancelled() throws InterruptedIOException {
        if (progress.isCancelled()) {
            throw new InterruptedIOException(CANCELLED);
        }
    }

    public void redacted(int secrets) {
        redacted += secrets;
    }

    public void problem(String where, String what) {
        if (++failed <= MAX_PROBLEMS) {
            problems.add(Redaction.of(where + ": " + what).text());
        }
    }

    public void notice(String file, String what) {
        if (notices.size() < MAX_PROBLEMS) {
            notices.add(Redaction.of(file + ": " + what).text());
        }
    }

    public void unused(String file, String reason) {
        if (++unused <= MAX_UNUSED_FILES) {
            unusedFiles.add(new ImportReport.UnusedFile(
                    Redaction.of(file).text(), Redaction.of(reason).text()));
        }
    }

    /** Reports a whole file that could not be read. */
    public void unreadable(String file, String cause) {
        problem(file, cause);
        unused(file, cause);
    }

    public ImportReport report(boolean dryRun) {
        return new ImportReport(
                imported(),
                countOf(Outcome.SKIPPED),
                redacted,
                failed,
                problems,
                countOf(Outcome.ADDED),
                countOf(Outcome.REPLACED),
                countOf(Outcome.RETIRED),
                unused,
                unusedFiles,
                notices,
                dryRun);
    }

    private int imported() {
        return countOf(Outcome.ADDED) + countOf(Outcome.REPLACED);
    }

    private int countOf(Outcome outcome) {
        return counts.getOrDefault(outcome, 0);
    }
}
