package dev.gearloop.host.internal.registry;

import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.plugin.Facilities;
import dev.gearloop.host.internal.plugin.PluginFault;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.settings.SettingsResolver;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One round of deciding which candidate runs under each plugin id. */
final class Election {
    private final SettingsResolver settings;
    private final Path memoryRoot;
    private final Facilities facilities;
    private final Map<RunningPlugin.Recipe, String> failedBefore;
    private final Map<RunningPlugin.Recipe, String> failedStarts = new HashMap<>();
    private final List<RunningPlugin> winners = new ArrayList<>();
    private final List<Status> failures = new ArrayList<>();

    Election(
            SettingsResolver settings,
            Path memoryRoot,
            Facilities facilities,
            Map<RunningPlugin.Recipe, String> failedBefore) {
        this.settings = settings;
        this.memoryRoot = memoryRoot;
        this.facilities = facilities;
        this.failedBefore = failedBefore;
    }

    /** Runs the best candidate that starts. If the running plugin's own replacement fails, it stays. */
    void hold(List<Candidate> byRank, Optional<RunningPlugin> running) {
        Optional<RunningPlugin> winner = Optional.empty();
        for (Candidate candidate : byRank) {
            if (winner.isEmpty()) {
                winner = start(candidate, running)
                        .or(() -> running.filter(
                                old -> old.recipe().candidate().path().equals(candidate.path())));
            } else {
                noteRival(candidate, winner.get().recipe().candidate());
            }
        }
        // The running plugin's jar may have been swapped for a broken one of another name.
        winner.or(() -> running).ifPresent(winners::add);
    }

    /** Keeps a plugin as it is, whatever has changed. */
    void postpone(RunningPlugin busy) {
        winners.add(busy);
    }

    List<RunningPlugin> winners() {
        return winners;
    }

    List<Status> failures() {
        return failures;
    }

    Map<RunningPlugin.Recipe, String> failedStarts() {
        return failedStarts;
    }

    private Optional<RunningPlugin> start(Candidate candidate, Optional<RunningPlugin> running) {
        try {
            RunningPlugin.Recipe recipe = new RunningPlugin.Recipe(
                    candidate, settings.resolve(candidate.id(), candidate.settingsType()), memoryRoot);
            return Optional.of(
                    running.filter(old -> old.recipe().equals(recipe)).orElseGet(() -> start(recipe)));
        } catch (HostException | InvalidPathException e) {
            failures.add(Status.failed(
                    candidate, "Cannot start " + candidate.id() + " (" + candidate.origin() + "): " + e.getMessage()));
            return Optional.empty();
        }
    }

    private RunningPlugin start(RunningPlugin.Recipe recipe) {
        String reason = failedBefore.get(recipe);
        if (reason == null) {
            try {
                return RunningPlugin.start(recipe, facilities);
            } catch (PluginFault fault) {
                reason = fault.reason();
            }
        }
        failedStarts.put(recipe, reason);
        throw new HostException(reason);
    }

    // Outranking a jar of a later folder is how a bundled plugin is replaced, so that is no failure.
    private void noteRival(Candidate loser, Candidate winner) {
        if (winner.path().isEmpty()
                || loser.path().map(Path::getParent).equals(winner.path().map(Path::getParent))) {
            failures.add(Status.failed(
                    loser,
                    loser.origin() + " and " + winner.origin() + " both hold the plugin " + loser.id() + "; "
                            + winner.origin() + " is used. Remove one of them"));
        }
    }
}
