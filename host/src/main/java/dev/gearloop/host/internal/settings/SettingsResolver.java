package dev.gearloop.host.internal.settings;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.schema.Property;
import dev.gearloop.support.FileStamp;
import dev.gearloop.support.Json;
import dev.gearloop.support.SafeNames;
import dev.gearloop.support.Spelling;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Lays the sources of settings over each other. Not thread-safe. */
public final class SettingsResolver {
    public static final String HOST = "host";

    private final KnownSecrets secrets = new KnownSecrets();
    private final Path home;
    private final Path file;
    private final Map<String, ObjectNode> overrides = new LinkedHashMap<>();
    private final Map<String, String> environment;
    private final Consumer<String> problems;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private final Set<String> pasted = ConcurrentHashMap.newKeySet();
    private Map<String, ObjectNode> sections = Map.of();
    private @Nullable FileStamp stamp;

    public SettingsResolver(
            Path home, Map<String, String> overrides, Map<String, String> environment, Consumer<String> problems) {
        this.home = home;
        this.file = home.resolve("config.json");
        this.environment = environment;
        this.problems = problems;
        overrides.forEach((name, value) -> {
            String[] parts = name.split("\\.", 2);
            if (parts.length < 2) {
                throw new HostException("The setting '" + name + "' must be written id.key, like host.model");
            }
            this.overrides
                    .computeIfAbsent(parts[0].toLowerCase(Locale.ROOT), id -> Json.MAPPER.createObjectNode())
                    .put(parts[1], value);
        });
    }

    public boolean fileChanged() {
        return !FileStamp.withChangeTime(file).equals(stamp);
    }

    public KnownSecrets secrets() {
        return secrets;
    }

    /** Reads the file again. If that fails, what it said before still holds. */
    public void readFile() {
        stamp = FileStamp.withChangeTime(file);
        sections = ConfigFile.read(file);
    }

    /** Returns an id's settings, which are not yet validated. */
    public Settings resolve(String id, @Nullable Class<? extends Record> type) {
        return resolve(id, type, sections);
    }

    Path file() {
        return file;
    }

    /** Returns the names of the settings that the environment or a flag decides. */
    Set<String> overridden(String id, Class<?> type) {
        Set<String> names = new TreeSet<>(fromEnvironment(id, type, environment).propertyNames());
        Optional.ofNullable(overrides.get(id)).ifPresent(given -> names.addAll(given.propertyNames()));
        return names;
    }

    Settings resolve(String id, @Nullable Class<? extends Record> type, Map<String, ObjectNode> inFile) {
        Class<?> shape = type == null ? Void.class : type;
        SettingsReader reader = new SettingsReader(environment, this::reportOnce);
        ObjectNode values = read(reader, id, shape, inFile, environment, Path.of(""));
        secrets.add(id, reader.secrets());
        return new Settings(id, values, reader.secrets());
    }

    /** Returns whether a process with other variables and another directory would get the same values, or the same error. */
    public boolean resolvesAlike(String id, Class<?> type, Map<String, String> variables, Path directory) {
        return outcome(id, type, environment, Path.of("").toAbsolutePath())
                .equals(outcome(id, type, variables, directory));
    }

    private Object outcome(String id, Class<?> type, Map<String, String> variables, Path directory) {
        try {
            return read(new SettingsReader(variables, problem -> {}), id, type, sections, variables, directory);
        } catch (HostException | InvalidPathException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private ObjectNode read(
            SettingsReader reader,
            String id,
            Class<?> shape,
            Map<String, ObjectNode> inFile,
            Map<String, String> variables,
            Path directory) {
        ObjectNode none = Json.MAPPER.createObjectNode();
        ObjectNode values = reader.read(id, withPasted(inFile.getOrDefault(id, none), shape, inFile), shape, home);
        values.setAll(reader.read(id, fromEnvironment(id, shape, variables), shape, directory));
        return values.setAll(reader.read(id, overrides.getOrDefault(id, none), shape, directory));
    }

    /** Returns the process's environment without any secret that was ever read. Thread-safe. */
    public Map<String, String> environmentWithoutSecrets() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putAll(environment);
        variables
                .entrySet()
                .removeIf(variable -> !variable.getKey().matches("(?i)PATH|HOME") && secrets.isIn(variable.getValue()));
        return variables;
    }

    /** Reports settings for plugins that are not there; they may be misspelt, or wait for their jar. */
    public void reportUnknownIds(Set<String> pluginIds) {
        Set<String> known = new TreeSet<>(pluginIds);
        known.add(HOST);
        Stream.concat(sections.keySet().stream(), overrides.keySet().stream())
                .filter(id -> !known.contains(id) && !pasted.contains(id))
                .forEach(id -> reportOnce("Settings are ignored: " + Spelling.unknown("plugin", id, known)));
    }

    public Optional<String> misplaced(String id, @Nullable Class<? extends Record> type, Set<String> pluginIds) {
        return strays(pluginIds)
                .filter(section -> isSpeltLike(section.getKey(), id) || hasOnlyKeysOf(section.getValue(), type))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** As {@link #misplaced}, but only where both signs agree. */
    public Optional<String> misspelt(String id, @Nullable Class<? extends Record> type, Set<String> pluginIds) {
        return strays(pluginIds)
                .filter(section -> isSpeltLike(section.getKey(), id) && hasOnlyKeysOf(section.getValue(), type))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private Stream<Map.Entry<String, ObjectNode>> strays(Set<String> pluginIds) {
        return Stream.concat(sections.entrySet().stream(), overrides.entrySet().stream())
                .filter(section -> !section.getKey().equals(HOST)
                        && !pluginIds.contains(section.getKey())
                        && !pasted.contains(section.getKey()));
    }

    private static boolean isSpeltLike(String typed, String id) {
        return Spelling.nearest(typed, List.of(id)).isPresent();
    }

    private static boolean hasOnlyKeysOf(ObjectNode values, @Nullable Class<? extends Record> type) {
        Set<String> keys = Property.of(type == null ? Void.class : type).stream()
                .map(property -> Spelling.fold(property.name()))
                .collect(toSet());
        return !values.isEmpty()
                && values.propertyNames().stream().map(Spelling::fold).allMatch(keys::contains);
    }

    private static ObjectNode fromEnvironment(String id, Class<?> type, Map<String, String> variables) {
        ObjectNode values = Json.MAPPER.createObjectNode();
        String prefix = "GEARLOOP_" + id.toUpperCase(Locale.ROOT).replace('-', '_') + "_";
        List<String> names = variables.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .sorted()
                .toList();
        for (Property property : Property.of(type)) {
            for (String name : names) {
                String value = variables.getOrDefault(name, "");
                if (!value.isEmpty()
                        && Spelling.fold(name.substring(prefix.length())).equals(Spelling.fold(property.name()))) {
                    values.put(property.name(), value);
                }
            }
        }
        return values;
    }

    /** Adds the blocks at the top of the file that have a setting's alias as their name, as one pasted from elsewhere does. */
    private ObjectNode withPasted(ObjectNode section, Class<?> type, Map<String, ObjectNode> inFile) {
        ObjectNode all = section.deepCopy();
        Property.of(type).stream()
                .flatMap(property -> property.aliases().stream())
                .filter(alias -> !SafeNames.isValid(alias))
                .map(alias -> alias.toLowerCase(Locale.ROOT))
                .filter(inFile::containsKey)
                .forEach(block -> {
                    pasted.add(block);
                    all.set(block, inFile.get(block));
                });
        return all;
    }

    private void reportOnce(String problem) {
        if (reported.add(problem)) {
            problems.accept(problem);
        }
    }
}
