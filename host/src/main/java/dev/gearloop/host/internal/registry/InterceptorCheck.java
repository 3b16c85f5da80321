package dev.gearloop.host.internal.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.loading.JarInspection;
import dev.gearloop.host.internal.loading.JarVersion;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.settings.SettingsResolver;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.VersionedJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Notices when a plugin that should intercept tools does not run. A jar that is cut off says nothing about itself, so
 * a file in the home records which jars have held such a plugin.
 */
final class InterceptorCheck {
    private static final String REMEDY = ". No tool runs until that is fixed, or the plugin's jar is removed";

    private final HostEnvironment environment;
    private final SettingsResolver settings;

    InterceptorCheck(HostEnvironment environment, SettingsResolver settings) {
        this.environment = environment;
        this.settings = settings;
    }

    /** Returns why no tool may run, if none may. */
    Optional<String> obstacle(
            Map<String, List<Candidate>> candidatesById, PluginSelector selector, Map<Path, String> brokenJars) {
        selector.selected().stream()
                .filter(RunningPlugin::intercepts)
                .forEach(plugin -> remember(plugin.spec().candidate()));
        for (List<Candidate> candidates : candidatesById.values()) {
            Optional<String> fault =
                    candidates.stream().findFirst().flatMap(first -> faultOf(first, selector, candidatesById.keySet()));
            if (fault.isPresent()) {
                return Optional.of(fault.get() + REMEDY);
            }
        }
        return brokenJars.entrySet().stream()
                .filter(broken -> hasIntercepted(broken.getKey())
                        || JarInspection.factoryMentions(broken.getKey(), "interceptsTools"))
                .map(broken -> broken.getValue() + REMEDY)
                .findFirst();
    }

    private Optional<String> faultOf(Candidate candidate, PluginSelector selector, Set<String> pluginIds) {
        if (!candidate.interceptsTools()
                && !(selector.failedToStart(candidate.id())
                        && candidate.path().filter(this::hasIntercepted).isPresent())) {
            return Optional.empty();
        }
        if (selector.failedToStart(candidate.id())) {
            remember(candidate);
            return selector.failures().stream()
                    .filter(status -> status.id().equals(candidate.id()))
                    .findFirst()
                    .flatMap(Status::error);
        }
        return settings.misspelt(candidate.id(), candidate.settingsType(), pluginIds)
                .map(section -> "The settings under '" + section + "' seem to be meant for " + candidate.id());
    }

    private void remember(Candidate candidate) {
        Optional<Path> record = candidate.path().map(this::recordOf).filter(Files::notExists);
        try {
            if (record.isPresent()) {
                DurableFiles.replace(record.get(), VersionedJson.encode(Map.of("jar", candidate.origin())));
            }
        } catch (IOException e) {
            environment.log("host").log(
                    System.Logger.Level.WARNING,
                    "Cannot record that " + candidate.origin() + " intercepts tools: " + Failures.explain(e));
        }
    }

    private boolean hasIntercepted(Path jar) {
        return Files.exists(recordOf(jar));
    }

    private Path recordOf(Path jar) {
        String name = String.valueOf(JarVersion.withoutVersion(jar).getFileName());
        return environment
                .home()
                .resolve("data/host/interceptors")
                .resolve(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)) + ".json");
    }
}
