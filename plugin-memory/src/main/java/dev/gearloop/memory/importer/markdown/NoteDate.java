package dev.gearloop.memory.importer.markdown;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.memory.entry.Dates;
import dev.gearloop.memory.entry.SourceNames;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the date that a note gives itself. */
final class NoteDate {
    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
    private static final String DAY = "\\d\\d?(?:st|nd|rd|th)?";
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final Pattern IN_NAME = Pattern.compile("(?i)(?<![\\da-z])(?:"
            + "(?<compact>" + YEAR + "[01]\\d[0-3]\\d)(?:\\d{4}|\\d{6})?"
            + "|" + YEAR + "[-./ ]\\d\\d?[-./ ]\\d\\d?"
            + "|\\d\\d?[-.]\\d\\d?[-.]" + YEAR
            + "|" + MONTH + "[- ]" + DAY + ",?[- ]" + YEAR
            + "|" + DAY + "\\.?[- ]" + MONTH + ",?[- ]" + YEAR
            + ")(?!\\d)");
    private static final List<String> CREATED =
            List.of("created", "created_at", "date created", "date_created", "creation date");

    private NoteDate() {}

    /**
     * Returns the date in its {@code date} property, in its path, or in a property that says when it was created.
     *
     * @throws DateTimeException with the cause, if it has such dates and none can be read
     */
    static Optional<Instant> of(String path, NoteProperties properties, ZoneId zone) {
        List<String> typed = Stream.of(
                        properties.get("date").stream(),
                        inPath(path).stream(),
                        CREATED.stream().flatMap(name -> properties.get(name).stream()))
                .flatMap(Function.identity())
                .toList();
        DateTimeException firstFailure = null;
        for (String date : typed) {
            try {
                return Optional.of(Dates.instant(date.replaceAll("[\\[\\]]", ""), zone));
            } catch (DateTimeException e) {
                firstFailure = requireNonNullElse(firstFailure, e);
            }
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
        return Optional.empty();
    }

    // The file's own name comes first, because "2026/03/2026-03-09" also holds another date.
    private static Optional<String> inPath(String path) {
        return Stream.of(SourceNames.fileName(path), path)
                .map(name -> IN_NAME.matcher(name.replace('_', '-')))
                .filter(Matcher::find)
                .map(date -> requireNonNullElse(date.group("compact"), date.group()))
                .findFirst();
    }
}
