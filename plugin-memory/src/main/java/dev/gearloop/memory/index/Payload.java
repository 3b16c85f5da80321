package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.store.MemoryPath;
import dev.gearloop.memory.store.Place;
import dev.gearloop.memory.store.Stored;
import java.io.IOException;
import java.time.Instant;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;

/** An entry as the index holds it, so that a hit needs no file. */
final class Payload {
    private Payload() {}

    static BytesRef encode(Stored stored) throws IOException {
        Entry entry = stored.entry();
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        out.writeString(stored.file().path());
        out.writeString(stored.place().key());
        out.writeByte((byte) (stored.place().local() ? 1 : 0));
        out.writeString(stored.layer().name());
        out.writeString(entry.id());
        out.writeLong(entry.at().toEpochMilli());
        out.writeString(entry.text());
        out.writeMapOfStrings(entry.attributes());
        return new BytesRef(out.toArrayCopy());
    }

    static Stored decode(BytesRef bytes) throws IOException {
        ByteArrayDataInput in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        MemoryPath file = new MemoryPath(
                in.readString(), new Place(in.readString(), in.readByte() == 1), Layer.valueOf(in.readString()));
        return new Stored(
                new Entry(in.readString(), Instant.ofEpochMilli(in.readLong()), in.readString(), in.readMapOfStrings()),
                file);
    }
}
