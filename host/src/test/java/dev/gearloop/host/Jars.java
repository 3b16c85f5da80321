package dev.gearloop.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds real plugin jars from source. */
public final class Jars {
    public static final String SERVICE = "META-INF/services/dev.gearloop.api.PluginFactory";
    private static final Pattern CLASS = Pattern.compile("(?:class|interface) (\\w+)");

    public final Map<String, byte[]> entries = new TreeMap<>();

    /** A plugin with one tool, whose handler returns {@code answer}. The members go into its factory class. */
    public static String source(String id, String tool, String answer, String members) {
        return """
                public class Factory implements PluginFactory, Plugin {
                    public record In() {}
                    public record Out(String text) {}
                    public String id() { return "%s"; }
                    public Plugin create(PluginContext context) { return this; }
                    public List<Tool<?, ?>> tools() {
                        return List.of(Tool.builder("%s", In.class, Out.class).description("A tool.")
                                .handler((in, call) -> new Out(%s)).render((in, out) -> out.text()).build());
                    }
                    %s
                }""".formatted(id, tool, answer, members);
    }

    public static Jars answering(String id, String tool, String text) throws IOException {
        return of(source(id, tool, '"' + text + '"', ""));
    }

    public static Jars of(String... sources) throws IOException {
        Path folder = Files.createTempDirectory(Path.of("target"), "jar");
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", folder.resolve("out").toString()));
        for (String source : sources) {
            Path file = folder.resolve(
                    CLASS.matcher(source).results().findFirst().orElseThrow().group(1) + ".java");
            arguments.add(Files.writeString(
                            file,
                            source.startsWith("package")
                                    ? source
                                    : "package sample; import dev.gearloop.api.*; import java.util.*;\n" + source)
                    .toString());
        }
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        Jars jar = new Jars().with(SERVICE, "sample.Factory");
        try (Stream<Path> classes = Files.walk(folder.resolve("out"))) {
            for (Path file : classes.filter(Files::isRegularFile).toList()) {
                jar.entries.put(
                        folder.resolve("out").relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
            }
        }
        return jar;
    }

    public Jars with(String name, String text) {
        entries.put(name, text.getBytes(UTF_8));
        return this;
    }

    public Jars without(String name) {
        assertThat(entries.remove(name)).isNotNull();
        return this;
    }

    /** Uncompressed, so that jars of equally long content are equally long. */
    public byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    public Path to(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes());
    }
}
