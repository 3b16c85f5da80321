package dev.gearloop.memory.importer.notes;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A vault to edit and import. */
abstract class NotesFixture extends MemoryFixture {
    /** Imports the vault, and returns the counts as "added replaced retired". */
    String importVault() {
        return importOn(main, "vault");
    }

    String importOn(StubSession session, String path) {
        JsonNode report = session.value(
                "memory_import", Map.of("path", folder.resolve(path).toString()));
        return report.path("added") + " " + report.path("replaced") + " " + report.path("retired");
    }

    Path note(String name, String... lines) throws IOException {
        return write("vault/" + name, String.join("\n", lines) + "\n");
    }

    void move(String from, String to) throws IOException {
        Files.createDirectories(folder.resolve(to).getParent());
        Files.move(folder.resolve(from), folder.resolve(to));
    }

    List<String> entries() {
        return search(main, "");
    }

    String idEndingIn(StubSession session, String word) {
        return session.value("memory_search", Map.of("query", word))
                .path("hits")
                .valueStream()
                .filter(hit -> hit.path("text").asString().endsWith(word))
                .findFirst()
                .orElseThrow()
                .path("id")
                .asString();
    }
}
