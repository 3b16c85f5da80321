package dev.gearloop.host.internal.loading;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.HostException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/** Checks a jar before any of its code runs. */
public final class JarInspection {
    private static final int API_MAJOR = 1;
    private static final int API_MINOR = 1;
    private static final Pattern VERSION = Pattern.compile("(\\d{1,6})(?:\\.(\\d{1,6}))?(?:[.-].*)?");
    private static final String SERVICE_FILE = "META-INF/services/" + PluginFactory.class.getName();

    private JarInspection() {}

    /** Returns the plugin's own version, if the manifest gives one. */
    static Optional<String> inspect(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), /* verify= */ false)) {
            Attributes manifest =
                    requireNonNullElse(file.getManifest(), new Manifest()).getMainAttributes();
            String apiVersion = manifest.getValue("Gearloop-Api-Version");
            if (apiVersion != null) {
                requireSupported(apiVersion.strip());
            }
            if (file.getEntry(SERVICE_FILE) == null) {
                throw new HostException(
                        "it has no " + SERVICE_FILE + "; add that file, with the name of the factory class in it");
            }
            return Optional.ofNullable(manifest.getValue(Attributes.Name.IMPLEMENTATION_VERSION));
        } catch (ZipException | EOFException e) {
            throw new HostException("it is not a complete jar (" + e.getMessage() + "); copy or build it again", e);
        }
    }

    /** Returns whether a factory in a jar has a method, as far as can be told from a jar that does not load. */
    public static boolean factoryMentions(Path jar, String method) {
        try (JarFile file = new JarFile(jar.toFile(), /* verify= */ false)) {
            for (String line : read(file, SERVICE_FILE).lines().toList()) {
                String factory = line.replaceFirst("#.*", "").strip();
                if (read(file, factory.replace('.', '/') + ".class").contains(method)) {
                    return true;
                }
            }
            return false;
        } catch (IOException reportedByInspect) {
            return false;
        }
    }

    private static String read(JarFile jar, String name) throws IOException {
        ZipEntry entry = jar.getEntry(name);
        return entry == null ? "" : new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
    }

    private static void requireSupported(String apiVersion) {
        Matcher version = VERSION.matcher(apiVersion);
        if (!version.matches()) {
            throw new HostException(
                    "its Gearloop-Api-Version is '" + apiVersion + "'; write it like " + API_MAJOR + "." + API_MINOR);
        }
        if (Integer.parseInt(version.group(1)) != API_MAJOR
                || Integer.parseInt(requireNonNullElse(version.group(2), "0")) > API_MINOR) {
            throw new HostException("it was built for API " + apiVersion + " and this host has " + API_MAJOR + "."
                    + API_MINOR + "; use a matching Gearloop, or build the plugin against this one");
        }
    }
}
