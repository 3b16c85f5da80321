package dev.gearloop.memory.importer.format;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Takes what a format reads from one file. */
public interface ItemSink {
    void accept(ImportItem item);

    /** Takes an exported workspace's links. */
    void links(ImportItem.Exported workspace, List<String> keys);

    /** Takes the ids of what was erased where an export was made. */
    void erased(boolean local, List<String> ids);

    /** Reports a part of the file that is unusable. */
    void problem(String where, String what);

    /** Says why the file rightly gives nothing. */
    void leaveOut(String reason);

    /**
     * Returns the caller's folder, for a session that does not record its own.
     *
     * @param isItsFolder tells that folder by other means, such as a hash
     * @throws IllegalArgumentException if that fails, and a workspace rule might cover the session's folder
     */
    Path assumeFolder(Predicate<Path> isItsFolder);
}
