package dev.gearloop.connect.setup;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.connect.hook.HookTraces;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** One harness's connection to Gearloop, for this user. Each method returns the lines to show. */
public record Connection(CodingAgent agent, Wiring wiring, Map<String, String> environment) {
    private static final int DEPTH_OF_SESSIONS = 4;

    public List<String> apply() throws IOException {
        List<String> lines = write(
                Edit::add,
                change -> (change.before().isEmpty() ? "Wrote " : "Set ")
                        + change.edit().subject() + " in " + change.edit().file());
        boolean changed = !lines.isEmpty();
        lines.add(
                changed
                        ? agent.title() + " is connected from its next start."
                        : agent.title() + " is connected already; nothing is changed.");
        if (agent == CodingAgent.CODEX && (changed || !CodexTrust.isRecorded(folder()))) {
            lines.add("One step is yours: " + CodexTrust.HOW + ".");
        }
        if (agent == CodingAgent.GEMINI && changed) {
            lines.add(
                    "Gemini CLI starts servers and hooks only in a folder that you have trusted; say yes when it asks.");
        }
        if (wiring.launch().options().contains("--set")) {
            lines.add("The options stand in those files as you typed them, so keep secrets in config.json instead.");
        }
        if (!wiring.variables().isEmpty()) {
            lines.add("Your settings read " + String.join(", ", wiring.variables()) + ". Start " + agent.title()
                    + " where that is set, or put the values into config.json.");
        }
        if (changed
                && !wiring.checksCalls()
                && EnumSet.of(CodingAgent.CLAUDE_CODE, CodingAgent.CODEX, CodingAgent.GEMINI)
                        .contains(agent)) {
            lines.add("If you add guard rules later, run this command again, so that they cover its own tools.");
        }
        return lines;
    }

    /** Names the sessions that the harness has kept so far, with the command that imports them. It reads none. */
    public Optional<String> history() {
        return agent.history(environment)
                .filter(Connection::holdsSessions)
                .map(path ->
                        agent.title() + " has earlier sessions in " + path + ". To bring them into memory, run:\n  "
                                + wiring.launch().commandLine("call", "memory_import", "path=" + path));
    }

    private static boolean holdsSessions(Path history) {
        try (Stream<Path> files = Files.walk(history, DEPTH_OF_SESSIONS, FileVisitOption.FOLLOW_LINKS)) {
            return files.anyMatch(
                    file -> String.valueOf(file.getFileName()).matches(".*\\.(jsonl|db)|session-.*\\.json"));
        } catch (IOException | UncheckedIOException missingOrUnreadable) {
            return false;
        }
    }

    public List<String> remove() throws IOException {
        List<String> lines = write(
                Edit::remove,
                change -> "Removed " + change.edit().subject() + " from "
                        + change.edit().file());
        lines.add(agent.title()
                + (lines.isEmpty()
                        ? " was not connected; nothing is changed."
                        : " is disconnected. Your memory stays."));
        return lines;
    }

    /** Says how the connection fares, unless this user does not have the harness. */
    public void checkHealth(HookTraces traces, HealthCheck check) {
        if (!Files.isDirectory(folder())) {
            return;
        }
        String command = "gearloop connect " + agent.id() + " --apply";
        try {
            if (FileChange.plan(edits(), Edit::remove).isEmpty()) {
                check.report(HealthCheck.Severity.OK, agent.title() + " is not connected; " + command + " does that");
                return;
            }
            Optional<Instant> last = traces.lastArrival(agent.id());
            String state = agent.title() + " is connected; "
                    + last.map(at -> "its last hook arrived at " + at.truncatedTo(ChronoUnit.SECONDS))
                            .orElse("no hook has arrived yet");
            List<FileChange> differences = FileChange.plan(edits(), Edit::add);
            // Options that were given to connect are a difference that the user wants.
            boolean hasOptions =
                    differences.stream().anyMatch(change -> change.before().matches("(?s).*--(set|plugins)\\b.*"));
            boolean isUnguarded = wiring.checksCalls()
                    && differences.stream()
                            .anyMatch(change -> HookEntries.coversAllTools(change.after())
                                    && !HookEntries.coversAllTools(change.before()));
            if (!differences.isEmpty() && (!hasOptions || isUnguarded)) {
                check.report(
                        HealthCheck.Severity.WARNING,
                        state + ". Its set-up differs from today's"
                                + (isUnguarded ? ", so its own tools may go unchecked" : "") + ". Run "
                                + command + (hasOptions ? ", with the options that you gave before" : ""));
            } else if (agent == CodingAgent.CODEX && !CodexTrust.isRecorded(folder())) {
                check.report(HealthCheck.Severity.WARNING, state + ". Its hooks are not trusted. " + CodexTrust.HOW);
            } else if (agent == CodingAgent.CODEX
                    && last.isPresent()
                    && Files.getLastModifiedTime(folder().resolve("hooks.json"))
                            .toInstant()
                            .isAfter(last.get())) {
                check.report(
                        HealthCheck.Severity.WARNING,
                        state + ". Its hooks have changed since, and may need your trust again. " + CodexTrust.HOW);
            } else {
                check.report(HealthCheck.Severity.OK, state);
            }
        } catch (IOException | JacksonException e) {
            check.report(HealthCheck.Severity.WARNING, agent.title() + ": " + e.getMessage());
        }
    }

    private List<String> write(BiFunction<Edit, String, String> way, Function<FileChange, String> describe)
            throws IOException {
        List<String> lines = new ArrayList<>();
        for (FileChange change : FileChange.plan(edits(), way)) {
            change.write();
            lines.add(describe.apply(change));
        }
        return lines;
    }

    private List<Edit> edits() {
        return agent.edits(wiring, environment);
    }

    private Path folder() {
        return agent.folder(environment);
    }
}
