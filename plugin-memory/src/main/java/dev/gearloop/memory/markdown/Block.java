package dev.gearloop.memory.markdown;

import dev.gearloop.memory.entry.Entry;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a memory file, as it was typed.
 *
 * @param entry null for a heading, a note or damage
 * @param complete false for an entry whose id is not written down yet
 */
public record Block(String raw, @Nullable Entry entry, boolean complete) {

    private static final Pattern WRITTEN_ID = Pattern.compile("<!-- id=([\\w.-]+)");

    public static Block of(Entry entry) {
        return entry(Bullet.write(entry), entry);
    }

    /** An entry as it stands in a file. */
    static Block entry(String raw, Entry entry) {
        return new Block(raw, entry, /* complete= */ true);
    }

    /** An entry that a person typed or copied, and whose id was made up while reading. */
    static Block withoutId(String raw, Entry entry) {
        return new Block(raw, entry, /* complete= */ false);
    }

    static Block note(String raw) {
        return new Block(raw, /* entry= */ null, /* complete= */ true);
    }

    /** Returns the block with another entry, and the empty lines that followed it. */
    public Block holding(Entry changed) {
        if (complete && changed.equals(entry)) {
            return this;
        }
        return entry(Bullet.write(changed) + (raw.endsWith("\n\n") ? "\n" : ""), changed);
    }

    /** Returns its entry's id, and the one in its comment. A copied bullet has two, and a damaged one only the second. */
    public List<String> ids() {
        return Stream.concat(
                        Stream.ofNullable(entry).map(Entry::id),
                        WRITTEN_ID.matcher(raw).results().map(found -> found.group(1)))
                .toList();
    }

    /** Returns whether it is what is left of an entry that was cut off or damaged. */
    public boolean isDamagedEntry() {
        return entry == null
                && (raw.contains(MemoryFile.CUT_OFF) || WRITTEN_ID.matcher(raw).find());
    }

    /** Returns whether it is no more than the heading that every new file gets. */
    public boolean isTitle() {
        return entry == null && raw.strip().matches("(# [^\\n]*)?");
    }
}
