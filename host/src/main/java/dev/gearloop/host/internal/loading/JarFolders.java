package dev.gearloop.host.internal.loading;

import dev.gearloop.host.HostEvent;
import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.invocation.HostEnvironment;
import dev.gearloop.host.internal.invocation.PluginFault;
import dev.gearloop.support.FileStamp;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The jars in the plugin folders, in order of rank. Not thread-safe. */
public final class JarFolders implements AutoCloseable {
    private final List<Path> folders;
    private final List<String> sharedPackages;
    private final HostEnvironment environment;
    private final Map<Path, PluginJar> loaded = new HashMap<>();
    private final Map<Path, String> failures = new TreeMap<>();
    private final Map<Path, FileStamp> handled = new HashMap<>();
    private Map<Path, FileStamp> listing = Map.of();

    public JarFolders(List<Path> folders, List<String> sharedPackages, HostEnvironment environment) {
        this.folders = List.copyOf(folders);
        this.sharedPackages = List.copyOf(sharedPackages);
        this.environment = environment;
    }

    /** Loads the jars that changed and then held still since the last look, and returns whether there were any. */
    public boolean poll() {
        Map<Path, FileStamp> before = listing;
        listing = list();
        Set<Path> paths = new HashSet<>(handled.keySet());
        paths.addAll(listing.keySet());
        paths.removeIf(path -> Objects.equals(listing.get(path), handled.get(path))
                || !Objects.equals(listing.get(path), before.get(path)));
        paths.forEach(this::update);
        return !paths.isEmpty();
    }

    /** Loads every jar whose content is new. */
    public void reload() {
        listing = list();
        Stream.concat(handled.keySet().stream(), listing.keySet().stream())
                .distinct()
                .toList()
                .forEach(this::update);
    }

    public List<Candidate> candidates() {
        return loaded.values().stream()
                .sorted(Comparator.comparing(PluginJar::path, rank()))
                .flatMap(jar -> jar.candidates().stream())
                .toList();
    }

    /** Returns why the present content of a jar does not load. An earlier version may still be a candidate. */
    public Map<Path, String> failures() {
        return new TreeMap<>(failures);
    }

    @Override
    public void close() {
        loaded.values().forEach(PluginJar::release);
        loaded.clear();
    }

    /** Of two plugins with one tool's name, the one whose jar's name comes last has it. */
    private Comparator<Path> rank() {
        return Comparator.<Path>comparingInt(path -> folders.indexOf(path.getParent()))
                .thenComparing(Comparator.reverseOrder());
    }

    /** Orders the jars that hold one plugin: an earlier folder's first, and within a folder the newest. */
    public Comparator<PluginJar> preference() {
        return Comparator.<PluginJar>comparingInt(
                        jar -> folders.indexOf(jar.path().getParent()))
                .thenComparing(JarVersion::of, JarVersion.OLDEST_FIRST.reversed());
    }

    private void update(Path path) {
        failures.remove(path);
        PluginJar old = loaded.get(path);
        FileStamp stamp = listing.get(path);
        long start = System.nanoTime();
        try {
            if (stamp == null) {
                handled.remove(path);
                loaded.remove(path);
            } else {
                handled.put(path, stamp);
                if (old != null && old.isSameAsOriginal()) {
                    return;
                }
                loaded.put(path, PluginJar.open(path, sharedPackages, environment));
            }
            if (old != null) {
                old.release();
            }
        } catch (IOException e) {
            failures.put(path, "Cannot load " + path.getFileName() + ": " + e);
        } catch (HostException e) {
            failures.put(path, "Cannot load " + path.getFileName() + ": " + e.getMessage());
        }
        if (failures.containsKey(path)) {
            environment
                    .events()
                    .lifecycle(
                            HostEvent.Kind.LOAD,
                            String.valueOf(path.getFileName()),
                            Optional.empty(),
                            start,
                            PluginFault.PLUGIN_ERROR);
        }
    }

    private Map<Path, FileStamp> list() {
        Map<Path, FileStamp> stamps = new HashMap<>();
        for (Path folder : folders) {
            failures.remove(folder);
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "[!.]*.[jJ][aA][rR]")) {
                jars.forEach(jar -> stamps.put(jar, FileStamp.withChangeTime(jar)));
            } catch (NoSuchFileException notYet) {
                // A folder that appears later is picked up then.
            } catch (IOException e) {
                failures.put(folder, "Cannot list the plugins folder: " + e);
            }
        }
        return stamps;
    }
}
