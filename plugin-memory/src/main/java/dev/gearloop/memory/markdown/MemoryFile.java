package dev.gearloop.memory.markdown;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A memory file: entries, among whatever a person wrote around them.
 *
 * @param created tells this file from one that took its place; empty if the header is missing
 * @param damage what was skipped, each with its line
 * @param refusal why the file must not be rewritten
 * @param torn whether it ends in the middle of an entry
 */
public record MemoryFile(
        String created, List<Block> blocks, List<String> damage, Optional<String> refusal, boolean torn) {
    /** Ends a torn entry, so that it is not taken for one that a person typed. */
    public static final String CUT_OFF = " <!-- cut off -->";

    static final int VERSION = 1;

    public static MemoryFile of(String created, List<Block> blocks) {
        return new MemoryFile(created, blocks, List.of(), Optional.empty(), /* torn= */ false);
    }

    public static MemoryFile titled(String title) {
        return of(Ids.random(), List.of(Block.note("# " + title + "\n\n")));
    }

    /** Returns a file of which nothing is read, and which must not be rewritten. */
    public static MemoryFile refused(String reason) {
        return new MemoryFile("", List.of(), List.of(), Optional.of(reason), /* torn= */ false);
    }

    /** Reads any bytes. Bullets that a person typed get ids derived from {@code name}, and the time {@code changedAt}. */
    public static MemoryFile parse(byte[] content, String name, Instant changedAt) {
        return new FileParser(name, changedAt).parse(new String(content, UTF_8));
    }

    public List<Entry> entries() {
        return blocks.stream().map(Block::entry).filter(Objects::nonNull).toList();
    }

    /** Returns the file with each entry changed, or dropped where the change gives nothing. */
    public MemoryFile map(Function<Entry, Optional<Entry>> change) {
        return of(
                created,
                blocks.stream()
                        .flatMap(block -> block.entry() == null
                                ? Stream.of(block)
                                : change.apply(block.entry()).map(block::holding).stream())
                        .toList());
    }

    public MemoryFile plus(Entry entry) {
        return of(
                created,
                Stream.concat(blocks.stream(), Stream.of(Block.of(entry))).toList());
    }

    /** Returns the file with those of some entries that it does not have yet. */
    public MemoryFile plusMissing(List<Entry> more) {
        Set<String> ids = entries().stream().map(Entry::id).collect(toSet());
        return of(
                created,
                Stream.concat(
                                blocks.stream(),
                                more.stream()
                                        .filter(entry -> !ids.contains(entry.id()))
                                        .map(Block::of))
                        .toList());
    }

    /** Returns whether the header and every id are written down. */
    public boolean isComplete() {
        return !created.isEmpty() && blocks.stream().allMatch(Block::complete);
    }

    /** Returns the file's bytes, with the header and every id written down. */
    public byte[] render() {
        StringBuilder text = new StringBuilder(header(created.isEmpty() ? Ids.random() : created));
        map(Optional::of).blocks.forEach(block -> text.append(block.raw()));
        return text.toString().getBytes(UTF_8);
    }

    /** Returns what tells one block of this file from all others, without its text. */
    public String digestOf(Block block) {
        return Ids.derived(created, block.raw().strip());
    }

    /** Returns the bytes of some of its blocks. Unlike {@link #render}, it makes up nothing, so all machines agree. */
    public byte[] renderOnly(List<Block> kept) {
        String header = created.isEmpty() ? "" : header(created);
        return kept.stream().map(Block::raw).collect(joining("", header, "")).getBytes(UTF_8);
    }

    private static String header(String created) {
        return "<!-- gearloop-memory " + VERSION + " created=" + created + " -->\n";
    }
}
