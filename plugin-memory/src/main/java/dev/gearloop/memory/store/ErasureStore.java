package dev.gearloop.memory.store;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.memory.entry.ErasureMark;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The part of an {@link EntryStore} that remembers what was erased. Local workspaces have their own. */
public interface ErasureStore {
    List<ErasureMark> marks() throws IOException;

    /** Records a mark durably, unless it is there. */
    void add(ErasureMark mark) throws IOException;

    default Set<String> erasedIds() throws IOException {
        return marks().stream().flatMap(mark -> mark.entries().stream()).collect(toSet());
    }
}
