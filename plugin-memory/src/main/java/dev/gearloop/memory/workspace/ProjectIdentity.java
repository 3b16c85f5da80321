package dev.gearloop.memory.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ToolException;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Config;

/**
 * What a working directory is part of.
 *
 * @param root the top of its repository, or the directory itself
 * @param identity the same for every checkout of one repository
 * @param folders every path by which a rule may know it
 * @param birth the first line of a repository's log, by which it is known after a move
 * @param typedRemote its remote as the repository spells it, if that is an alias
 */
record ProjectIdentity(
        Path root,
        String identity,
        String name,
        List<Path> folders,
        List<String> remotes,
        String birth,
        Optional<String> typedRemote) {
    private static final int MAX_HOPS = 5;
    private static final String NAMED = "key:";
    private static final Pattern SLUG_PART = Pattern.compile("[a-z0-9]+");
    private static final Pattern URL = Pattern.compile(
            "(?i)(?:(?!file:)[a-z+]+://(?:[^/]*@)?([^/:]+)(?::\\d*)?/|(?:[^/@]+@)?([^/:\\\\]{2,}):(?!//))(.*)");

    /** What is kept of a project, so that it is still known after its folder is removed. */
    record Remembered(String identity, String name, List<String> remotes) {
        ProjectIdentity at(Path root, Path directory) {
            return new ProjectIdentity(root, identity, name, List.of(root, directory), remotes, "", Optional.empty());
        }
    }

    Remembered remembered() {
        return new Remembered(identity, name, remotes);
    }

    static ProjectIdentity named(String key, Path directory, RemoteAliases aliases) {
        ProjectIdentity enclosing = of(directory, aliases);
        return new ProjectIdentity(
                directory, NAMED + key, key, enclosing.folders, enclosing.remotes, "", Optional.empty());
    }

    static ProjectIdentity of(Path directory, RemoteAliases aliases) {
        Path real = real(directory);
        Path home = real(Path.of(System.getProperty("user.home")));
        // A repository of dot files in the home folder does not make all folders one project.
        for (Path root = real; root != null && !root.equals(home); root = root.getParent()) {
            if (Files.exists(root.resolve(".git"))) {
                ProjectIdentity repository = repository(root, aliases, 0);
                return new ProjectIdentity(
                        root,
                        repository.identity,
                        repository.name,
                        Stream.concat(Stream.of(directory, real), repository.folders.stream())
                                .toList(),
                        repository.remotes,
                        repository.birth,
                        repository.typedRemote);
            }
        }
        return plain(real, List.of(directory, real), "");
    }

    /** Returns the identity of one folder that a user has set apart from its repository. */
    ProjectIdentity apart(Path folder) {
        return new ProjectIdentity(
                folder,
                "apart:" + portable(folder),
                String.valueOf(folder.getFileName()),
                folders,
                remotes,
                "",
                Optional.empty());
    }

    boolean isKnownByFolder() {
        return identity.startsWith("folder:");
    }

    String key() {
        return key(name, identity);
    }

    static String keyOfNamed(String workspaceKey) {
        return key(workspaceKey, NAMED + workspaceKey);
    }

    private static String key(String name, String identity) {
        String slug = SLUG_PART
                .matcher(name.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(joining("-"));
        return (slug.isEmpty() ? "workspace" : slug.substring(0, Math.min(40, slug.length()))) + "-"
                + Ids.derived(identity).substring(0, 8);
    }

    /** Returns the key under which release 0.1.0, which knew no aliases, kept this workspace. */
    Optional<String> keyByAlias() {
        return typedRemote.map(
                remote -> ofRemote(root, remote, Optional.empty()).key());
    }

    static boolean isUrl(String remote) {
        return URL.matcher(remote).matches();
    }

    /** Spells the ssh and https forms of a remote alike, without credentials. */
    static String normalise(String remote) {
        Matcher url = URL.matcher(remote.strip());
        String plain = url.matches()
                ? requireNonNullElse(url.group(1), url.group(2)) + "/"
                        + url.group(3).replaceFirst("^/+", "")
                : remote.strip();
        return plain.toLowerCase(Locale.ROOT).replaceFirst("(\\.git)?/*$", "");
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException gone) {
            // What is left of the path is resolved, so that a folder has one name before and after its removal.
            Path plain = path.toAbsolutePath().normalize();
            Path parent = plain.getParent();
            return parent == null ? plain : real(parent).resolve(plain.getFileName());
        }
    }

    private static ProjectIdentity repository(Path root, RemoteAliases aliases, int hops) {
        try {
            Path git = gitFolder(root);
            Path main = git.endsWith(".git") ? requireNonNull(git.getParent()) : git;
            List<String> urls = remoteUrls(git);
            List<RemoteAliases.Spellings> spellings = new ArrayList<>();
            for (String url : urls) {
                spellings.add(aliases.of(url, git.resolve("config")));
            }
            List<String> remotes = new ArrayList<>();
            spellings.forEach(remote -> remote.all().forEach(url -> remotes.add(normalise(url))));
            List<Path> folders = new ArrayList<>(List.of(root, main));
            ProjectIdentity known = plain(main, folders, urls.isEmpty() ? birth(git) : "");
            if (!urls.isEmpty() && isUrl(urls.get(0))) {
                String usual = normalise(spellings.get(0).usual());
                known = ofRemote(
                        root, usual, Optional.of(normalise(urls.get(0))).filter(typed -> !typed.equals(usual)));
            } else if (!urls.isEmpty() && hops < MAX_HOPS) {
                known = repository(real(main.resolve(urls.get(0).replaceFirst("^file://", ""))), aliases, hops + 1);
            }
            folders.addAll(known.folders);
            remotes.addAll(known.remotes);
            return new ProjectIdentity(
                    root, known.identity, known.name, folders, remotes, known.birth, known.typedRemote);
        } catch (IOException | InvalidPathException e) {
            // Guessing could file an employer's notes under a synced workspace.
            throw new ToolException(
                    "workspace_unknown", "Cannot tell which repository " + root + " is: " + Failures.explain(e), e);
        }
    }

    private static ProjectIdentity ofRemote(Path root, String remote, Optional<String> typedRemote) {
        return new ProjectIdentity(
                root, "remote:" + remote, remote.replaceFirst(".*/", ""), List.of(), List.of(), "", typedRemote);
    }

    private static Path gitFolder(Path root) throws IOException {
        Path git = root.resolve(".git");
        if (Files.isRegularFile(git)) {
            git = root.resolve(
                    Files.readString(git).replaceFirst("^gitdir:", "").strip());
        }
        if (Files.exists(git.resolve("commondir"))) {
            git = git.resolve(Files.readString(git.resolve("commondir")).strip());
        }
        return Files.exists(git) ? real(git) : root;
    }

    /** Returns the remotes, origin first. */
    private static List<String> remoteUrls(Path git) throws IOException {
        String text = Files.isRegularFile(git.resolve("config"))
                ? new String(DurableFiles.read(git.resolve("config")), UTF_8)
                : "";
        if (!text.contains("remote")) {
            return List.of();
        }
        Config config = GitConfigs.read(git.resolve("config"));
        return config.getSubsections("remote").stream()
                .sorted(Comparator.comparing(name -> !name.equals("origin")))
                .flatMap(name -> Stream.of(config.getStringList("remote", name, "url")))
                .toList();
    }

    private static String birth(Path git) throws IOException {
        if (!Files.isRegularFile(git.resolve("logs/HEAD"))) {
            return "";
        }
        try (BufferedReader log =
                new BufferedReader(new FileReader(git.resolve("logs/HEAD").toFile(), UTF_8))) {
            return Optional.ofNullable(log.readLine()).map(Ids::derived).orElse("");
        }
    }

    private static ProjectIdentity plain(Path folder, List<Path> folders, String birth) {
        String name = folder.getFileName() == null
                ? "root"
                : folder.getFileName().toString().replaceFirst("\\.git$", "");
        return new ProjectIdentity(
                folder, "folder:" + portable(folder), name, List.copyOf(folders), List.of(), birth, Optional.empty());
    }

    // Relative to the home folder, so that ~/notes is one workspace on every machine.
    private static String portable(Path folder) {
        Path home = real(Path.of(System.getProperty("user.home")));
        return (folder.startsWith(home) ? "~/" + home.relativize(folder) : folder.toString()).replace('\\', '/');
    }
}
