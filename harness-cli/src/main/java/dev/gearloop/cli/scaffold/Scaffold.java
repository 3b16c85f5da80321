package dev.gearloop.cli.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gearloop.api.PluginFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A new plugin's Maven project. It gets its own copy of Gearloop's artifacts, so that it builds on any machine.
 *
 * @param repository the installation's Maven repository
 */
public record Scaffold(PluginName name, String version, Path repository) {
    /** Writes the project whole or not at all. The folder must not exist. */
    public void writeTo(Path project) throws IOException {
        Path draft = Files.createDirectory(project.resolveSibling("." + name.id() + "-" + UUID.randomUUID()));
        try {
            for (Map.Entry<String, String> file : files().entrySet()) {
                Files.writeString(withFolder(draft.resolve(file.getKey())), file.getValue());
            }
            for (Path artifact : walk(repository)) {
                if (artifact.toString().matches(".*\\.(jar|pom)")) {
                    Files.copy(
                            artifact,
                            withFolder(draft.resolve(".mvn/repository").resolve(repository.relativize(artifact))));
                }
            }
            Files.move(draft, project);
        } finally {
            if (Files.exists(draft)) {
                for (Path file : walk(draft)) {
                    Files.delete(file);
                }
            }
        }
    }

    private Map<String, String> files() throws IOException {
        String classes = "/java/" + name.packageName().replace('.', '/') + "/" + name.classPrefix();
        return Map.of(
                "pom.xml",
                filled("pom.xml"),
                ".gitignore",
                "target/\n",
                "src/main" + classes + "Plugin.java",
                filled("Plugin.java"),
                "src/main/resources/META-INF/services/" + PluginFactory.class.getName(),
                name.packageName() + "." + name.classPrefix() + "Plugin\n",
                "src/test" + classes + "PluginTest.java",
                filled("PluginTest.java"),
                "src/test" + classes + "ContractIT.java",
                filled("ContractIT.java"));
    }

    private String filled(String template) throws IOException {
        try (InputStream in = requireNonNull(Scaffold.class.getResourceAsStream(template + ".txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .replace("{{name}}", name.id())
                    .replace("{{package}}", name.packageName())
                    .replace("{{class}}", name.classPrefix())
                    .replace("{{tool}}", name.toolName())
                    .replace("{{version}}", version);
        }
    }

    private static Path withFolder(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return file;
    }

    /** Returns everything in a folder, each folder after what it holds. */
    private static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
