package dev.gearloop.memory.recall;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the items that release 0.1.0 delivered, which have no data beside them. A session can outlive the upgrade. */
final class OldRecallText {
    private static final Pattern ENTRY = Pattern.compile("- \\[([\\w.-]+)] (\\d|no longer holds)");

    private OldRecallText() {}

    static List<RecallLine> lines(String text) {
        // An entry's further lines are indented.
        return Stream.of(RecallBlock.inside(text).split("\n(?! )"))
                .map(OldRecallText::line)
                .toList();
    }

    private static RecallLine line(String text) {
        Matcher entry = ENTRY.matcher(text);
        if (!entry.lookingAt()) {
            return RecallLine.notice(text);
        }
        return entry.group(2).length() > 1
                ? RecallLine.withdrawal(entry.group(1))
                : new RecallLine(Optional.of(entry.group(1)), Optional.empty(), text, "");
    }
}
