package dev.gearloop.memory.importer.markdown;

import dev.gearloop.memory.entry.Layer;
import java.util.List;

/**
 * A bullet, a paragraph, a table's row or the like.
 *
 * @param context the headings and the parent bullets that it stands under
 * @param former the fingerprint of the entry in which release 0.1.0 kept it
 */
public record NotePart(List<String> context, String body, Layer layer, String former) {}
