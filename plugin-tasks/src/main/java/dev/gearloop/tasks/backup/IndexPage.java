package dev.gearloop.tasks.backup;

import static java.util.stream.Collectors.joining;

import dev.gearloop.tasks.model.BackupFile;
import dev.gearloop.tasks.model.State;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The readable {@code index.md}. It shows the files alone, so that every machine writes the same one. */
final class IndexPage {
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\u2028\\u2029]+");
    private static final Pattern MARKUP = Pattern.compile("[\\\\|`*<\\[&~]|_(?<![A-Za-z]_)");

    private IndexPage() {}

    static String of(List<BackupFile> backups, Survey survey) {
        StringBuilder page = new StringBuilder(
                "# Scheduled tasks\n\nThis page is written from the JSON files beside it. Edit those, not this, and then restore with `memory_tasks`.\n\n");
        if (survey.error().isPresent()) {
            page.append(
                    "**The live schedule could not be read**, so these states may be out of date. `memory_tasks` gives the error.\n\n");
        }
        page.append("| Task | Schedule | State | File |\n|---|---|---|---|\n");
        backups.stream().sorted(Comparator.comparing(BackupFile::fileName)).forEach(backup -> page.append(row(backup)));
        if (!survey.unreadable().isEmpty()) {
            page.append(survey.unreadable().stream()
                    .map(file -> "- " + plain(file) + "\n")
                    .collect(joining("", "\n## Unreadable files\n\n", "")));
        }
        return page
                + Stream.of(State.values())
                        .map(state -> "- **" + state.label() + "**: " + state.explanation() + "\n")
                        .collect(joining("", "\n## States\n\n", ""));
    }

    private static String row(BackupFile backup) {
        String state = State.parse(backup.state()).map(State::label).orElse(backup.state());
        return Stream.of(backup.record().title(), backup.record().inWords(), state, backup.fileName())
                .map(IndexPage::plain)
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static String plain(String text) {
        return MARKUP.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("\\\\$0");
    }
}
