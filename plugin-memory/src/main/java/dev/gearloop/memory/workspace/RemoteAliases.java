package dev.gearloop.memory.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.FileCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.eclipse.jgit.lib.Config;
import org.jspecify.annotations.Nullable;

/** Finds what a remote's URL stands for, by the user's {@code insteadOf} rules and their ssh configuration. Thread-safe. */
final class RemoteAliases {
    private static final int MAX_INCLUDE_DEPTH = 5;
    private static final Pattern SSH_URL =
            Pattern.compile("(?i)((?:(?:git\\+)?ssh://)?(?:[^/@]+@)?)([^/:@]{2,})((?::(?!//)|/).*)");
    private static final Pattern SSH_LINE = Pattern.compile("(?im)^\\s*(host|match|hostname|include)[\\s=]+(.*?)\\s*$");

    /**
     * One remote.
     *
     * @param all every spelling of it, which a rule may match
     * @param usual the spelling that somebody without these aliases would use
     */
    record Spellings(List<String> all, String usual) {}

    private final Path home;
    private final List<Path> gitFiles;
    private final FileCache<Config> gitConfigs = new FileCache<>();
    private final FileCache<List<MatchResult>> sshConfigs = new FileCache<>();

    RemoteAliases(Map<String, String> environment) {
        home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
        Path configHome = home.resolve(environment.getOrDefault("XDG_CONFIG_HOME", ".config"));
        gitFiles = List.of(
                Path.of(environment.getOrDefault("GIT_CONFIG_SYSTEM", "/etc/gitconfig")),
                configHome.resolve("git/config"),
                home.resolve(environment.getOrDefault("GIT_CONFIG_GLOBAL", ".gitconfig")));
    }

    Spellings of(String url, Path repositoryConfig) throws IOException {
        Map<String, String> prefixes = new HashMap<>();
        List<IOException> unreadable = new ArrayList<>();
        for (Path file : gitFiles) {
            readPrefixes(file, prefixes, unreadable, 0);
        }
        readPrefixes(repositoryConfig, prefixes, unreadable, 0);
        String rewritten = prefixes.keySet().stream()
                .filter(url::startsWith)
                .max(Comparator.comparingInt(String::length))
                .map(prefix -> prefixes.get(prefix) + url.substring(prefix.length()))
                .orElse(url);
        // A file that cannot be read matters only if it could have explained this URL.
        if (!unreadable.isEmpty()
                && ProjectIdentity.isUrl(url)
                && !host(withRealHost(rewritten)).contains(".")) {
            throw unreadable.get(0);
        }
        // A real host that is sent to a mirror is still known by its own name.
        String usual = host(url).contains(".") ? url : rewritten;
        return new Spellings(
                Stream.of(url, rewritten, withRealHost(url), withRealHost(rewritten))
                        .distinct()
                        .toList(),
                isSshAlias(usual) ? withRealHost(usual) : usual);
    }

    /** Tells a nickname, like work or example.com-work, from a real host that is merely reached at another address. */
    private boolean isSshAlias(String url) throws IOException {
        String host = host(url);
        return !host.contains(".") || host.startsWith(host(withRealHost(url)));
    }

    private static String host(String url) {
        return ProjectIdentity.normalise(url).replaceFirst("(?s)/.*", "");
    }

    // Conditional includes count too: an alias that is defined only for some folders is used only there.
    private void readPrefixes(Path file, Map<String, String> prefixes, List<IOException> unreadable, int depth) {
        if (depth > MAX_INCLUDE_DEPTH || !Files.isRegularFile(file)) {
            return;
        }
        Config config;
        try {
            config = gitConfigs.get(file, () -> GitConfigs.read(file));
        } catch (IOException e) {
            unreadable.add(e);
            return;
        }
        for (String base : config.getSubsections("url")) {
            values(config, "url", base, "insteadOf").forEach(prefix -> prefixes.put(prefix, base));
        }
        List<String> included = new ArrayList<>(values(config, "include", /* subsection= */ null, "path"));
        config.getSubsections("includeIf")
                .forEach(condition -> included.addAll(values(config, "includeIf", condition, "path")));
        for (String name : included) {
            readPrefixes(resolve(file, name), prefixes, unreadable, depth + 1);
        }
    }

    private String withRealHost(String url) throws IOException {
        Matcher parts = SSH_URL.matcher(url);
        if (!parts.matches() || !ProjectIdentity.isUrl(url)) {
            return url;
        }
        String alias = parts.group(2);
        return hostName(home.resolve(".ssh/config"), alias, 0)
                .map(name -> parts.group(1) + name.replace("%h", alias) + parts.group(3))
                .orElse(url);
    }

    /** Returns the first HostName that applies to a host, as ssh does. */
    private Optional<String> hostName(Path file, String host, int depth) throws IOException {
        if (depth > MAX_INCLUDE_DEPTH || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        boolean applies = true;
        for (MatchResult line : sshConfigs.get(
                file,
                () -> SSH_LINE.matcher(new String(DurableFiles.read(file), UTF_8))
                        .results()
                        .toList())) {
            String keyword = line.group(1).toLowerCase(Locale.ROOT);
            List<String> words = List.of(line.group(2).replace("\"", "").split("\\s+"));
            if (keyword.equals("host") || keyword.equals("match")) {
                applies = keyword.equals("host") ? matches(words, host) : meetsHostCriteria(words, host);
            } else if (applies) {
                Optional<String> found =
                        keyword.equals("hostname") ? Optional.of(words.get(0)) : hostNameInIncluded(words, host, depth);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> hostNameInIncluded(List<String> patterns, String host, int depth) throws IOException {
        for (String pattern : patterns) {
            int slash = pattern.lastIndexOf('/');
            Path folder = resolve(home.resolve(".ssh/config"), pattern.substring(0, slash + 1));
            if (!Files.isDirectory(folder)) {
                continue;
            }
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(each -> FilenameUtils.wildcardMatch(
                                each.getFileName().toString(), pattern.substring(slash + 1)))
                        .sorted()
                        .toList()) {
                    Optional<String> found = hostName(file, host, depth + 1);
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static boolean matches(List<String> patterns, String host) {
        Predicate<String> fits = pattern -> FilenameUtils.wildcardMatch(host, pattern, IOCase.INSENSITIVE);
        return patterns.stream().anyMatch(fits)
                && patterns.stream().noneMatch(pattern -> pattern.startsWith("!") && fits.test(pattern.substring(1)));
    }

    /** Of a Match line, only what it says about the host can be judged here. Its other criteria are taken as met. */
    private static boolean meetsHostCriteria(List<String> words, String host) {
        for (int index = 0; index + 1 < words.size(); index++) {
            if (words.get(index).matches("(?i)(original)?host")
                    && !matches(List.of(words.get(index + 1).split(",")), host)) {
                return false;
            }
        }
        return true;
    }

    private static List<String> values(Config config, String section, @Nullable String subsection, String name) {
        return Stream.of(config.getStringList(section, subsection, name))
                .filter(value -> value != null && !value.isEmpty())
                .toList();
    }

    private Path resolve(Path includingFile, String name) {
        return name.startsWith("~/") ? home.resolve(name.substring(2)) : includingFile.resolveSibling(name);
    }
}
