package dev.gearloop.connect.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.support.DurableFiles;
import dev.gearloop.support.Failures;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import tools.jackson.core.JacksonException;

/** What an edit makes of a file. An empty text stands for no file. */
record FileChange(Edit edit, String before, String after) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Works out the changes, and writes nothing. So one file that cannot be understood leaves all of them alone. */
    static List<FileChange> plan(List<Edit> edits, BiFunction<Edit, String, String> way) throws IOException {
        List<FileChange> changes = new ArrayList<>();
        for (Edit edit : edits) {
            try {
                String before = Files.exists(edit.file()) ? Files.readString(edit.file()) : "";
                String mark = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
                String after = way.apply(edit, before.substring(mark.length()));
                if (!before.equals(mark + after)) {
                    changes.add(new FileChange(edit, before, after.isEmpty() ? "" : mark + after));
                }
            } catch (JacksonException e) {
                throw unreadable(edit, Json.explain(e), e);
            } catch (CharacterCodingException e) {
                throw unreadable(edit, "it is not UTF-8", e);
            } catch (IOException | IllegalArgumentException e) {
                throw unreadable(edit, Failures.explain(e), e);
            }
        }
        return changes;
    }

    /** Keeps the file's permissions, and writes through a link, as into a repository of dot files. */
    void write() throws IOException {
        boolean existed = Files.exists(edit.file());
        if (after.isEmpty() && !Files.isSymbolicLink(edit.file())) {
            Files.deleteIfExists(edit.file());
            return;
        }
        Path file = existed ? edit.file().toRealPath() : edit.file();
        PosixFileAttributeView posix = existed ? Files.getFileAttributeView(file, PosixFileAttributeView.class) : null;
        Set<PosixFilePermission> permissions =
                posix == null ? null : posix.readAttributes().permissions();
        DurableFiles.replace(file, (after.isEmpty() && edit instanceof JsonEdit ? "{}\n" : after).getBytes(UTF_8));
        if (permissions != null) {
            Files.setPosixFilePermissions(file, permissions);
        }
    }

    private static IOException unreadable(Edit edit, String cause, Exception failure) {
        return new IOException(edit.file() + " cannot be understood, so nothing is changed: " + cause, failure);
    }
}
