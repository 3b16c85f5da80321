package dev.gearloop.memory.markdown;

import dev.gearloop.memory.entry.Entry;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a memory file, as it was typed.
 *
 * @param entry null for a heading, a note or damage
 * @param complete false for an entry whose id is not written down yet
 */
public record Block(String raw, @Nullable Entry entry, boolean complete) {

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
}
