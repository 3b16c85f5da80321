package dev.gearloop.connect.hook;

import dev.gearloop.api.Turn;
import dev.gearloop.core.tasks.HeadlessRun;
import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a person typed from what a harness wrote in their place. */
final class Prompts {
    private static final List<String> ADDED_BY_HARNESSES =
            List.of("hook_context", "session_context", "system-reminder", "ide_opened_file", "ide_selection");
    private static final Pattern NOTIFICATION = Pattern.compile(
            "\\s*<(task-notification|subagent_notification|teammate-message|command-name|command-message|local-command-|hook_prompt)");
    private static final Pattern COMMAND = Pattern.compile("(?U)\\s*(/[\\w:.-]{1,100})(\\s|$)");

    // These never send a command as it was typed, so a prompt that begins with a slash is a sentence.
    private static final Set<String> EXPAND_COMMANDS = Set.of("codex", "gemini", "opencode", "dsh");

    private Prompts() {}

    static String withoutMarkup(String prompt) {
        String rest = prompt;
        for (String tag : ADDED_BY_HARNESSES) {
            rest = without(rest, "<" + tag + ">", "</" + tag + ">");
        }
        return rest.length() == prompt.length() ? prompt : rest.strip();
    }

    /** Returns the origin that a prompt's own text shows. */
    static Turn.Origin originOf(String prompt, String harness) {
        if (isScheduled(prompt)) {
            return Turn.Origin.SCHEDULE;
        }
        Matcher command = COMMAND.matcher(prompt);
        // "/tmp is full" is a sentence.
        boolean isCommand =
                !EXPAND_COMMANDS.contains(harness) && command.lookingAt() && !new File(command.group(1)).exists();
        return isCommand || prompt.isBlank() || NOTIFICATION.matcher(prompt).lookingAt()
                ? Turn.Origin.HARNESS
                : Turn.Origin.PERSON;
    }

    static boolean isScheduled(String prompt) {
        return prompt.stripLeading().startsWith(HeadlessRun.MARK);
    }

    private static String without(String text, String open, String close) {
        StringBuilder rest = new StringBuilder();
        int copied = 0;
        for (int start = text.indexOf(open); start >= 0; start = text.indexOf(open, copied)) {
            int end = text.indexOf(close, start);
            if (end < 0) {
                break;
            }
            rest.append(text, copied, start);
            copied = end + close.length();
        }
        return rest.append(text, copied, text.length()).toString();
    }
}
