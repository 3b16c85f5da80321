package dev.gearloop.memory.importer.markdown;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A note as its author means it.
 *
 * @param names its file's name, and its title if that is another; empty if its parts need no label
 * @param date the date in its name or its properties
 * @param notice why a date that it seems to have cannot be used
 */
public record Note(List<String> names, List<NotePart> parts, Optional<Instant> date, Optional<String> notice) {}
