package dev.gearloop.memory.importer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.memory.importer.source.JsonRecord;
import dev.gearloop.memory.importer.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/** Finds the folder of a Gemini CLI session, which lies in {@code .gemini/tmp/PROJECT/chats} and records only a hash. */
final class GeminiProjects {
    private GeminiProjects() {}

    static Path folderOf(Source session, String hash, ItemSink sink) throws IOException {
        Path project = session.folder().resolve("..").normalize();
        Path marker = project.resolve(".project_root");
        if (Files.isRegularFile(marker) && !Files.readString(marker).isBlank()) {
            return Path.of(Files.readString(marker).strip());
        }
        Path registry = project.resolve("../../projects.json").normalize();
        Optional<JsonRecord> projects = Files.isRegularFile(registry)
                ? Source.of(registry, "projects.json").firstRecord()
                : Optional.empty();
        return projects.stream()
                .flatMap(all -> all.field("projects").propertyStream())
                .filter(known -> sha256(known.getKey()).equals(hash)
                        || project.endsWith(known.getValue().asString("")))
                .map(known -> Path.of(known.getKey()))
                .findFirst()
                .orElseGet(() ->
                        sink.assumeFolder(folder -> sha256(folder.toString()).equals(hash)));
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
