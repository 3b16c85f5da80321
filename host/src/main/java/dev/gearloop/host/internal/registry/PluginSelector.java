package dev.gearloop.host.internal.registry;

import dev.gearloop.host.HostEvent;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.Events;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.settings.SettingsResolver;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One round of deciding which candidate runs under each plugin id. */
final class PluginSelector {
    private final SettingsResolver settings;
    private final Path memoryRoot;
    private final HostEnvironment environment;
    private final Map<RunningPlugin.PluginSpec, String> failedBefore;
    private final Map<RunningPlugin.PluginSpec, String> failedStarts = new HashMap<>();
    private final List<RunningPlugin> selected = new ArrayList<>();
    private final List<Status> failures = new ArrayList<>();
    private final Set<String> notStarted = new HashSet<>();

    PluginSelector(
            SettingsResolver settings,
            Path memoryRoot,
            HostEnvironment environment,
            Map<RunningPlugin.PluginSpec, String> failedBefore) {
        this.settings = settings;
        this.memoryRoot = memoryRoot;
        this.environment = environment;
        this.failedBefore = failedBefore;
    }

    /** Runs the best candidate that starts. If the running plugin's own replacement fails, it stays. */
    void select(List<Candidate> byRank, Optional<RunningPlugin> running) {
        Optional<RunningPlugin> chosen = Optional.empty();
        for (Candidate candidate : byRank) {
            if (chosen.isEmpty()) {
                chosen = start(candidate, running)
                        .or(() -> running.filter(
                                old -> old.spec().candidate().path().equals(candidate.path())));
            } else {
                reportDuplicate(candidate, chosen.get().spec().candidate());
            }
        }
        // The running plugin's jar may have been swapped for a broken one of another name.
        chosen.or(() -> running).ifPresent(selected::add);
    }

    /** Keeps a plugin as it is, whatever has changed. */
    void postpone(RunningPlugin busy) {
        selected.add(busy);
    }

    List<RunningPlugin> selected() {
        return selected;
    }

    List<Status> failures() {
        return failures;
    }

    /** Returns whether a plugin could not be started with its present settings, even if an earlier instance runs on. */
    boolean failedToStart(String id) {
        return notStarted.contains(id);
    }

    Map<RunningPlugin.PluginSpec, String> failedStarts() {
        return failedStarts;
    }

    private Optional<RunningPlugin> start(Candidate candidate, Optional<RunningPlugin> running) {
        try {
            RunningPlugin.PluginSpec spec = new RunningPlugin.PluginSpec(
                    candidate, settings.resolve(candidate.id(), candidate.settingsType()), memoryRoot);
            return Optional.of(running.filter(old -> old.spec().equals(spec)).orElseGet(() -> start(spec)));
        } catch (HostException | InvalidPathException e) {
            notStarted.add(candidate.id());
            failures.add(Status.failed(
                    candidate, "Cannot start " + candidate.id() + " (" + candidate.origin() + "): " + e.getMessage()));
            return Optional.empty();
        }
    }

    private RunningPlugin start(RunningPlugin.PluginSpec spec) {
        String reason = failedBefore.get(spec);
        if (reason == null) {
            long start = System.nanoTime();
            String outcome = Events.OK;
            try {
                return RunningPlugin.start(spec, environment);
            } catch (PluginFault fault) {
                reason = fault.reason();
                outcome = fault.code();
            } finally {
                environment
                        .events()
                        .lifecycle(
                                HostEvent.Kind.LOAD,
                                spec.candidate().origin(),
                                Optional.of(spec.candidate().id()),
                                start,
                                outcome);
            }
        }
        failedStarts.put(spec, reason);
        throw new HostException(reason);
    }

    // Outranking a jar of a later folder is how a bundled plugin is replaced, so that is no failure.
    private void reportDuplicate(Candidate duplicate, Candidate chosen) {
        if (chosen.path().isEmpty()
                || duplicate.path().map(Path::getParent).equals(chosen.path().map(Path::getParent))) {
            failures.add(Status.failed(
                    duplicate,
                    duplicate.origin() + " and " + chosen.origin() + " both hold the plugin " + duplicate.id() + "; "
                            + chosen.origin() + " is used. Remove one of them"));
        }
    }
}
