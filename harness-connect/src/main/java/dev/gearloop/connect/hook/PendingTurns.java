package dev.gearloop.connect.hook;

import dev.gearloop.api.OpenTurns;
import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.VersionedJson;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;

/** The turns of all hooked sessions that wait for their end. */
public record PendingTurns(Path home) implements OpenTurns {
    @Override
    public void discard(Predicate<String> unwanted) throws IOException {
        Path folder = HookState.folderIn(home);
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + HookState.PROMPT_SUFFIX)) {
            for (Path file : files) {
                try {
                    PendingTurn turn = VersionedJson.read(file, PendingTurn.class);
                    if (unwanted.test(turn.prompt()) || turn.replies().stream().anyMatch(unwanted)) {
                        // Not deleted, since the reply that is still to come may repeat the text.
                        DurableFiles.replace(file, VersionedJson.encode(turn.discarded()));
                    }
                } catch (FileNotFoundException ended) {
                    // Its own hook has just removed it.
                } catch (JacksonException damaged) {
                    // It can never be captured, and may hold the text.
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
