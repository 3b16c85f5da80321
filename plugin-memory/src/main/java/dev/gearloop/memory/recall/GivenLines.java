package dev.gearloop.memory.recall;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Session;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What a session has been given since its last compaction. The host keeps it, as data beside each delivered item. */
final class GivenLines {
    private static final String ENTRIES = "entries";
    private static final String LINES = "lines";

    private final Set<String> entryIds = new LinkedHashSet<>();
    private final Set<String> digests = new HashSet<>();

    GivenLines(Session session) {
        List<DeliveredItem> items = session.deliveredContext();
        List<JsonNode> data = session.deliveredData();
        // Items without data are from before the upgrade, so they are the oldest.
        for (DeliveredItem old : items.subList(0, Math.max(0, items.size() - data.size()))) {
            add(toData(OldRecallText.lines(old.text())));
        }
        data.forEach(this::add);
    }

    /** Returns the data to keep beside an item that holds these lines. */
    static JsonNode toData(List<RecallLine> lines) {
        ObjectNode data = JsonNodeFactory.instance.objectNode();
        ArrayNode entries = data.putArray(ENTRIES);
        ArrayNode digests = data.putArray(LINES);
        for (RecallLine line : lines) {
            line.entryId().ifPresent(entries::add);
            digests.add(line.digest());
        }
        return data;
    }

    void add(JsonNode data) {
        data.path(ENTRIES).forEach(id -> entryIds.add(id.asString()));
        data.path(LINES).forEach(digest -> digests.add(digest.asString()));
    }

    boolean contains(RecallLine line) {
        return digests.contains(line.digest());
    }

    Set<String> entryIds() {
        return entryIds;
    }
}
