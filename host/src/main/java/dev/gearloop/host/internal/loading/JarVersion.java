package dev.gearloop.host.internal.loading;

import java.lang.module.ModuleDescriptor;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How new a jar is: by the version in its manifest, and then by the one in its name. */
public record JarVersion(ModuleDescriptor.Version declared, ModuleDescriptor.Version named) {

    static final Comparator<JarVersion> OLDEST_FIRST =
            Comparator.comparing(JarVersion::declared).thenComparing(JarVersion::named);

    private static final Pattern NAME = Pattern.compile("(?i)(.*?)(?:[-_]v?(\\d.*))?\\.jar");
    private static final ModuleDescriptor.Version NONE = ModuleDescriptor.Version.parse("0");

    static JarVersion of(PluginJar jar) {
        Matcher name = NAME.matcher(jar.path().getFileName().toString());
        ModuleDescriptor.Version named = parse(Optional.ofNullable(name.matches() ? name.group(2) : null))
                .orElse(NONE);
        return new JarVersion(parse(jar.version()).orElse(named), named);
    }

    /** Returns what is the same for all versions of a jar in one folder. */
    public static Path withoutVersion(Path jar) {
        return jar.resolveSibling(
                NAME.matcher(String.valueOf(jar.getFileName())).replaceFirst("$1"));
    }

    private static Optional<ModuleDescriptor.Version> parse(Optional<String> text) {
        try {
            return text.map(
                    version -> ModuleDescriptor.Version.parse(version.strip().replaceFirst("^[vV]", "")));
        } catch (IllegalArgumentException noVersion) {
            return Optional.empty();
        }
    }
}
