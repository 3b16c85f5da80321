package dev.gearloop.memory.entry;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file of entries, by its path in the store. */
public record EntryLocation(String path, Partition partition, Layer layer) {
    private static final Pattern PATH = Pattern.compile(
            "(local/)?(?:global|workspaces/([^/]+))/(?i:(semantic|procedural|working)(?:-\\d+)?\\.md|episodic/.+\\.md)");
    private static final Pattern DAY = Pattern.compile("/(\\d{4})-(\\d\\d)-(\\d\\d)[^/]*$");

    public static Optional<EntryLocation> parse(String path) {
        Matcher parts = PATH.matcher(path);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Partition partition =
                new Partition(requireNonNullElse(parts.group(2), Partition.GLOBAL.key()), parts.group(1) != null);
        return Optional.of(
                new EntryLocation(path, partition, parts.group(3) == null ? Layer.EPISODIC : Layer.of(parts.group(3))));
    }

    /** Returns the day on which an episodic file was written, as the number yyyymmdd. Other files never age. */
    public long writtenOn() {
        Matcher day = DAY.matcher(path);
        return day.find() ? Long.parseLong(day.group(1) + day.group(2) + day.group(3)) : Long.MAX_VALUE;
    }
}
