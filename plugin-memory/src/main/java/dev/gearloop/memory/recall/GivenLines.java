package dev.gearloop.memory.recall;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.Session;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What a session has been given since its last compaction. The host keeps it, as data beside each delivered item. */
public final class GivenLines {
    private static final String ENTRIES = "entries";
    private static final String REASONS = "reasons";
    private static final String WITHDRAWN = "withdrawn";
    private static final String LINES = "lines";

    private final Map<String, String> reasons = new LinkedHashMap<>();
    private final Set<String> withdrawn = new LinkedHashSet<>();
    private final Set<String> digests = new HashSet<>();

    private GivenLines() {}

    public GivenLines(Session session) {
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
        for (RecallLine line : lines) {
            if (line.entryId().isPresent()) {
                data.withArray(ENTRIES).add(line.entryId().get());
                data.withArray(REASONS).add(line.why());
            }
            line.withdrawnId().ifPresent(id -> data.withArray(WITHDRAWN).add(id));
            data.withArray(LINES).add(line.digest());
        }
        return data;
    }

    static Map<String, String> reasonsIn(Collection<JsonNode> data) {
        GivenLines lines = new GivenLines();
        data.forEach(lines::add);
        return lines.reasons;
    }

    /** Returns why each entry was given, by its id. */
    public Map<String, String> reasons() {
        return reasons;
    }

    void add(JsonNode data) {
        for (int index = 0; index < data.path(ENTRIES).size(); index++) {
            String id = data.path(ENTRIES).path(index).asString();
            reasons.put(id, data.path(REASONS).path(index).asString(""));
            withdrawn.remove(id);
        }
        data.path(WITHDRAWN).forEach(id -> withdrawn.add(id.asString()));
        data.path(LINES).forEach(digest -> digests.add(digest.asString()));
    }

    /** An entry can be withdrawn and given again any number of times; only what came last counts. */
    boolean contains(RecallLine line) {
        if (line.withdrawnId().isPresent()) {
            return withdrawn.contains(line.withdrawnId().get());
        }
        return digests.contains(line.digest())
                && line.entryId().filter(withdrawn::contains).isEmpty();
    }

    Set<String> entryIds() {
        return reasons.keySet();
    }

    Set<String> withdrawnIds() {
        return withdrawn;
    }
}
