package dev.gearloop.memory.importer;

import java.util.List;

/** What an import did. Counts are of messages and notes, however many pieces each became. */
public record ImportReport(int imported, int skipped, int redacted, int failed, List<String> problems) {}
