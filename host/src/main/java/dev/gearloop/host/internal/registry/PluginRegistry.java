package dev.gearloop.host.internal.registry;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.HostException;
import dev.gearloop.host.SettingsForm;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.loading.Candidate;
import dev.gearloop.host.internal.loading.JarFolders;
import dev.gearloop.host.internal.plugin.RunningPlugin;
import dev.gearloop.host.internal.settings.FileSettingsForm;
import dev.gearloop.host.internal.settings.Settings;
import dev.gearloop.host.internal.settings.SettingsJudge;
import dev.gearloop.host.internal.settings.SettingsResolver;
import dev.gearloop.support.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the running plugins in step with the jars and the settings. */
public final class PluginRegistry implements AutoCloseable {
    private final List<Candidate> embedded;
    private final JarFolders jars;
    private final SettingsResolver settings;
    private final Class<? extends Record> harnessSettingsType;
    private final HostEnvironment environment;
    private final Optional<String> databaseAtStart;
    private final List<RunningPlugin> retired = new ArrayList<>();
    private Map<RunningPlugin.PluginSpec, String> failedStarts = Map.of();
    private List<RunningPlugin> postponed = List.of();
    private final AtomicLong revision = new AtomicLong();
    private Settings hostValues;
    private volatile boolean closed;
    private boolean settingsAreUsable = true;
    private Optional<String> reportedDoubt = Optional.empty();
    private volatile boolean rulesAreKnown;
    private volatile Record harnessSettings;
    private volatile Catalog catalog = Catalog.EMPTY;
    // Apart from this object's lock, which is held for as long as a plugin takes to start.
    private final Object catalogLock = new Object();
    private List<RunningPlugin> byRank = List.of();
    private List<Status> failures = List.of();
    private volatile long toolChangesSeen;

    public PluginRegistry(
            List<PluginFactory> factories,
            JarFolders jars,
            SettingsResolver settings,
            Class<? extends Record> harnessSettingsType,
            HostEnvironment environment) {
        this.embedded = factories.stream().map(Candidate::embedded).toList();
        this.jars = jars;
        this.settings = settings;
        this.environment = environment;
        this.harnessSettingsType = harnessSettingsType;
        hostValues = settings.resolve(SettingsResolver.HOST, harnessSettingsType);
        databaseAtStart = hostValues.database();
        harnessSettings = hostValues.bind(harnessSettingsType, Json.newMapper());
    }

    public long revision() {
        return revision.get() + environment.toolChanges().get();
    }

    public Catalog catalog() {
        return catalog;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Returns the catalog, once the plugins whose tools have changed have been read again. */
    public Catalog catalogWithPresentTools() {
        if (toolChangesSeen != environment.toolChanges().get()) {
            synchronized (catalogLock) {
                long changes = environment.toolChanges().get();
                if (toolChangesSeen != changes) {
                    byRank.forEach(RunningPlugin::refreshTools);
                    publish(byRank, failures, catalog.obstacle());
                    toolChangesSeen = changes;
                }
            }
        }
        return catalog;
    }

    public Record harnessSettings() {
        return harnessSettings;
    }

    /** Returns whether every plugin that has rules of retention runs with the settings that the user meant. */
    public boolean areRulesKnown() {
        return rulesAreKnown;
    }

    /** Returns a form for the host's settings, and for those of each plugin that has any, running or not. */
    public synchronized List<SettingsForm> settingsForms() {
        Map<String, SettingsForm> forms = new LinkedHashMap<>(Map.of(SettingsResolver.HOST, harnessForm()));
        for (Candidate candidate : candidatesInOrder()) {
            if (candidate.settingsType() != null) {
                forms.putIfAbsent(
                        candidate.id(),
                        new FileSettingsForm(
                                candidate.id(),
                                candidate.settingsType(),
                                settings,
                                new FactoryJudge(candidate, environment)));
            }
        }
        return List.copyOf(forms.values());
    }

    public Record harnessSettingsWith(ObjectNode changes) {
        return harnessForm().with(changes);
    }

    public synchronized boolean hasSameSettingsIn(Map<String, String> variables, Path currentDirectory) {
        return hostValues.database().equals(databaseAtStart)
                && settingsTypes().entrySet().stream()
                        .allMatch(type ->
                                settings.resolvesAlike(type.getKey(), type.getValue(), variables, currentDirectory));
    }

    public synchronized void poll() {
        retired.removeIf(RunningPlugin::isClosed);
        if (closed) {
            return;
        }
        boolean jarsChanged = jars.poll();
        if (jarsChanged || settings.fileChanged() || !postponed.stream().allMatch(RunningPlugin::isBusy)) {
            reconcile();
        }
    }

    public synchronized void reload() {
        if (!closed) {
            failedStarts = Map.of();
            jars.reload();
            reconcile();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        rulesAreKnown = false;
        retired.addAll(catalog.plugins());
        publish(List.of(), List.of(), Optional.empty());
        retired.forEach(RunningPlugin::close);
        retired.clear();
        failedStarts = Map.of();
        jars.close();
    }

    private Map<String, Class<? extends Record>> settingsTypes() {
        Map<String, Class<? extends Record>> types =
                new LinkedHashMap<>(Map.of(SettingsResolver.HOST, harnessSettingsType));
        candidatesInOrder()
                .forEach(candidate -> Optional.ofNullable(candidate.settingsType())
                        .ifPresent(type -> types.putIfAbsent(candidate.id(), type)));
        return types;
    }

    private List<Candidate> candidatesInOrder() {
        return Stream.concat(embedded.stream(), jars.candidates().stream())
                .sorted(Comparator.comparing(Candidate::id))
                .toList();
    }

    private FileSettingsForm harnessForm() {
        return new FileSettingsForm(SettingsResolver.HOST, harnessSettingsType, settings, SettingsJudge.NONE);
    }

    private void reconcile() {
        rereadSettings();
        Map<String, List<Candidate>> candidatesById = Stream.concat(embedded.stream(), jars.candidates().stream())
                .collect(Collectors.groupingBy(Candidate::id, LinkedHashMap::new, Collectors.toList()));
        Comparator<Candidate> embeddedFirst = Comparator.comparing(
                candidate -> candidate.jar().orElse(null), Comparator.nullsFirst(jars.preference()));
        candidatesById.values().forEach(candidates -> candidates.sort(embeddedFirst));
        Path memoryRoot = environment
                .home()
                .resolve(hostValues.values().path("memoryRoot").stringValueOpt().orElse("memory"));
        PluginSelector selector = new PluginSelector(settings, memoryRoot, environment, failedStarts);
        Catalog before = catalog;
        postponed = before.plugins().stream().filter(RunningPlugin::isBusy).toList();
        postponed.forEach(busy -> candidatesById.putIfAbsent(busy.id(), List.of()));
        candidatesById.forEach((id, candidates) -> {
            Optional<RunningPlugin> running = before.plugins().stream()
                    .filter(plugin -> plugin.id().equals(id))
                    .findFirst();
            running.filter(postponed::contains)
                    .ifPresentOrElse(selector::postpone, () -> selector.select(candidates, running));
        });
        failedStarts = selector.failedStarts();

        List<Status> failed = new ArrayList<>(selector.failures());
        jars.failures().forEach((jar, error) -> failed.add(Status.failed(jar, error)));
        Optional<String> doubt = doubtAboutRules(candidatesById, selector);
        // Lowered before the plugins change and raised after, so that nobody is answered by the wrong ones.
        rulesAreKnown &= doubt.isEmpty();
        publish(
                selector.selected(),
                failed,
                new InterceptorCheck(environment, settings).obstacle(candidatesById, selector, jars.failures()));
        rulesAreKnown = doubt.isEmpty();
        revision.incrementAndGet();

        settings.reportUnknownIds(candidatesById.keySet());
        if (!doubt.equals(reportedDoubt)) {
            doubt.ifPresent(cause ->
                    environment.problems().accept("Nothing that sessions say is kept until this is fixed: " + cause));
            reportedDoubt = doubt;
        }

        for (RunningPlugin plugin : before.plugins()) {
            if (!catalog.plugins().contains(plugin)) {
                retired.add(plugin);
                plugin.release();
            }
        }
        retired.removeIf(RunningPlugin::isClosed);
    }

    private void publish(List<RunningPlugin> running, List<Status> failed, Optional<String> obstacle) {
        Catalog before;
        synchronized (catalogLock) {
            before = catalog;
            byRank = running;
            failures = failed;
            catalog = before.next(running, failed, obstacle);
            // A new plugin may have announced a change before it was listed.
            toolChangesSeen = -1;
        }
        errors(catalog).filter(error -> errors(before).noneMatch(error::equals)).forEach(environment.problems());
    }

    private Optional<String> doubtAboutRules(Map<String, List<Candidate>> candidatesById, PluginSelector selector) {
        for (Candidate candidate : candidatesById.values().stream()
                .flatMap(List::stream)
                .filter(Candidate::hasRetentionRules)
                .toList()) {
            if (!settingsAreUsable) {
                return Optional.of("config.json cannot be read");
            }
            if (selector.failedToStart(candidate.id())) {
                return Optional.of(candidate.id() + " cannot start with its present settings");
            }
            Optional<String> misplaced =
                    settings.misplaced(candidate.id(), candidate.settingsType(), candidatesById.keySet());
            if (misplaced.isPresent()) {
                return Optional.of(
                        "the settings under '" + misplaced.get() + "' seem to be meant for " + candidate.id());
            }
        }
        return Optional.empty();
    }

    private void rereadSettings() {
        try {
            if (settings.fileChanged()) {
                settingsAreUsable = false;
                settings.readFile();
                settingsAreUsable = true;
            }
            Settings values = settings.resolve(SettingsResolver.HOST, harnessSettingsType);
            if (!values.equals(hostValues)) {
                harnessSettings = values.bind(harnessSettingsType, Json.newMapper());
                if (!values.database().equals(hostValues.database())
                        && !values.database().equals(databaseAtStart)) {
                    environment.problems().accept("host.database has changed, and holds only after a restart");
                }
                hostValues = values;
            }
        } catch (HostException e) {
            environment.problems().accept(e.getMessage() + ". The earlier settings stay in use");
        }
    }

    private static Stream<String> errors(Catalog catalog) {
        return catalog.statuses().stream().flatMap(status -> status.error().stream());
    }
}
