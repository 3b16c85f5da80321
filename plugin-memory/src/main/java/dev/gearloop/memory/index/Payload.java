package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Hit;
import dev.gearloop.memory.retrieval.WordMatch;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;

/** An entry as the index holds it, so that a hit needs no file. */
final class Payload {
    private Payload() {}

    static BytesRef encode(StoredEntry stored, String messageId) throws IOException {
        Entry entry = stored.entry();
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        out.writeString(stored.location().path());
        out.writeString(stored.partition().key());
        out.writeByte((byte) (stored.partition().local() ? 1 : 0));
        out.writeString(stored.layer().name());
        out.writeString(entry.id());
        out.writeLong(entry.at().toEpochMilli());
        out.writeString(entry.text());
        out.writeMapOfStrings(entry.attributes());
        out.writeString(messageId);
        return new BytesRef(out.toArrayCopy());
    }

    /** Returns the entry as a hit that nothing is known of yet. */
    static Hit decode(BytesRef bytes) throws IOException {
        ByteArrayDataInput in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        EntryLocation file = new EntryLocation(
                in.readString(), new Partition(in.readString(), in.readByte() == 1), Layer.valueOf(in.readString()));
        StoredEntry stored = new StoredEntry(
                new Entry(in.readString(), Instant.ofEpochMilli(in.readLong()), in.readString(), in.readMapOfStrings()),
                file);
        return new Hit(stored, in.readString(), 0, WordMatch.NONE, Optional.empty());
    }
}
