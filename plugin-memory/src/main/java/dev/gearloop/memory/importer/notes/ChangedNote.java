package dev.gearloop.memory.importer.notes;

import dev.gearloop.memory.importer.run.Destinations;
import dev.gearloop.memory.importer.source.SourceFolder;
import dev.gearloop.memory.workspace.Access;
import java.util.Optional;
import java.util.Set;

/**
 * A note that is new or has changed, and is yet to be read.
 *
 * @param owner the workspace whose rules apply
 * @param before what this machine last saw at its path
 * @param erased the ids and digests of what was erased in its target
 */
record ChangedNote(
        SourceFolder.File file,
        Access owner,
        Destinations.Target target,
        Optional<KnownNotes.Known> before,
        Set<String> erased,
        OverruledLines overruled) {}
