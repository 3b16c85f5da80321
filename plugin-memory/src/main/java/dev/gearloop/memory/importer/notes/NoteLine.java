package dev.gearloop.memory.importer.notes;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.importer.markdown.Note;
import dev.gearloop.memory.importer.markdown.NotePart;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A part of a note, with its label and redacted.
 *
 * @param fingerprint that of its body, which a new name or heading leaves as it is
 * @param former see {@link NotePart#former}
 * @param formerId the id that release 0.1.0 gave it
 * @param redacted how many secrets the label gave away, beyond those of the note's own text
 */
record NoteLine(
        String id,
        String text,
        String body,
        String fingerprint,
        String former,
        String formerId,
        Layer layer,
        int redacted) {
    private static final Pattern STARTS_A_LINE = Pattern.compile("```|~~~|\\d+[.)] ");

    /** Returns a note's lines, each once. A note that has only a name is a line too. */
    static List<NoteLine> allOf(Note note, String source, Partition partition) {
        List<String> folders = List.of(source.split("/"));
        List<String> names = note.names().isEmpty()
                ? List.of()
                : Stream.concat(folders.stream().limit(folders.size() - 1L), note.names().stream())
                        .toList();
        if (note.parts().isEmpty() && !names.isEmpty()) {
            String name = names.get(names.size() - 1);
            return of(
                            names.subList(0, names.size() - 1),
                            new NotePart(List.of(), name, Layer.SEMANTIC, Ids.fingerprint(name)),
                            partition)
                    .stream()
                    .toList();
        }
        Map<String, NoteLine> lines = new LinkedHashMap<>();
        note.parts().forEach(part -> of(names, part, partition).ifPresent(line -> lines.putIfAbsent(line.id(), line)));
        return List.copyOf(lines.values());
    }

    static String idOf(String partitionKey, String text) {
        return Ids.derived(partitionKey, Entry.NOTE, text);
    }

    KnownNotes.Line as(String entryId) {
        return new KnownNotes.Line(entryId, fingerprint);
    }

    private static Optional<NoteLine> of(List<String> names, NotePart part, Partition partition) {
        String label = Stream.concat(names.stream(), part.context().stream()).collect(joining(" / "));
        String prefix = label.isEmpty() ? "" : Texts.shorten(label, Entry.MAX_LABEL_LENGTH - 1) + Entry.AFTER_LABEL;
        // Together, because the heading "Password" makes a secret of what stands under it.
        Redaction clean = Redaction.of(prefix
                + (!prefix.isEmpty() && STARTS_A_LINE.matcher(part.body()).lookingAt() ? "\n" : "")
                + part.body());
        String body =
                (clean.text().startsWith(prefix) ? clean.text().substring(prefix.length()) : clean.text()).strip();
        if (body.replace(Redaction.MARK, "").isBlank()) {
            return Optional.empty();
        }
        return Optional.of(new NoteLine(
                idOf(partition.key(), clean.text()),
                clean.text(),
                body,
                Ids.fingerprint(body),
                part.former(),
                Ids.derived(partition.key(), part.former()),
                part.layer(),
                clean.count()));
    }
}
