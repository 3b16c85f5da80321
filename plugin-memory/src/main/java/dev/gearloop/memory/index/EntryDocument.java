package dev.gearloop.memory.index;

import static java.util.stream.Collectors.groupingBy;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Corrections;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.Term;

/**
 * An entry on its way into the index.
 *
 * @param key changes with anything that the document is made from
 */
record EntryDocument(StoredEntry stored, List<Entry> neighbours, long key) {
    private static final int NEIGHBOURS_EACH_SIDE = 2;
    // A long message explains itself, and would swamp a short neighbour.
    private static final int SHORT_LENGTH = 500;
    private static final Duration CORRECTION_BONUS = Duration.ofDays(30);
    private static final Duration IMPORT_PENALTY = Duration.ofDays(365);
    private static final FieldType TERMS = new FieldType();

    static {
        TERMS.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        TERMS.freeze();
    }

    static List<EntryDocument> of(EntryLocation location, List<Entry> entries) {
        Map<Optional<String>, List<Entry>> conversations = entries.stream()
                .collect(groupingBy(entry -> entry.get(Entry.SESSION), LinkedHashMap::new, Collectors.toList()));
        List<EntryDocument> documents = new ArrayList<>();
        conversations.forEach((session, conversation) -> {
            for (int index = 0; index < conversation.size(); index++) {
                Entry entry = conversation.get(index);
                boolean needsContext = location.layer() == Layer.EPISODIC
                        && session.isPresent()
                        && entry.text().length() <= SHORT_LENGTH;
                List<Entry> neighbours = needsContext ? neighbours(conversation, index) : List.of();
                documents.add(new EntryDocument(
                        new StoredEntry(entry, location), neighbours, key(location, entry, neighbours)));
            }
        });
        return documents;
    }

    private static List<Entry> neighbours(List<Entry> conversation, int index) {
        String id = conversation.get(index).id();
        int from = Math.max(0, index - NEIGHBOURS_EACH_SIDE);
        int to = Math.min(conversation.size(), index + NEIGHBOURS_EACH_SIDE + 1);
        List<Entry> neighbours = new ArrayList<>(conversation.subList(from, to));
        neighbours.removeIf(other -> other.id().equals(id) || other.has(Entry.FORGOTTEN));
        // An answer is about its question more than about anything else nearby, so the question counts twice.
        if (index > 0) {
            Entry previous = conversation.get(index - 1);
            if (neighbours.contains(previous) && previous.text().contains("?")) {
                neighbours.add(previous);
            }
        }
        return neighbours;
    }

    /** Adds documents to an index. A text is analysed once, however many neighbours it has. */
    static void addAll(List<EntryDocument> documents, IndexWriter writer, TextAnalyzer analyzer) throws IOException {
        Map<String, List<String>> analysed = new HashMap<>();
        for (EntryDocument document : documents) {
            writer.addDocument(document.toLucene(text -> analysed.computeIfAbsent(text, analyzer::terms)));
        }
    }

    boolean isHiding() {
        return Corrections.isOutOfSight(stored.entry()) || stored.entry().has(Entry.SUPERSEDES);
    }

    Document toLucene(Function<String, List<String>> terms) throws IOException {
        Entry entry = stored.entry();
        Document document = new Document();
        tags().forEach(tag -> document.add(new StringField(tag.field(), tag.bytes(), Field.Store.NO)));
        List<String> own = terms.apply(entry.spoken());
        List<String> near = new ArrayList<>(own);
        neighbours.forEach(other -> near.addAll(terms.apply(Texts.shorten(other.spoken(), SHORT_LENGTH))));
        document.add(new Field(Fields.TEXT, new TermList(own), TERMS));
        document.add(new Field(Fields.NEAR, new TermList(near), TERMS));
        document.add(new LongField(Fields.AT, entry.at().toEpochMilli(), Field.Store.NO));
        Instant use = entry.at()
                .plus(entry.has(Entry.SUPERSEDES) ? CORRECTION_BONUS : Duration.ZERO)
                .minus(entry.hasOrigin(Origin.IMPORT) ? IMPORT_PENALTY : Duration.ZERO);
        document.add(new LongField(Fields.USE, use.toEpochMilli(), Field.Store.NO));
        document.add(new LongPoint(
                Fields.WRITTEN_ON,
                stored.layer() == Layer.EPISODIC ? stored.location().writtenOn() : Long.MAX_VALUE));
        document.add(new NumericDocValuesField(Fields.KEY, key));
        document.add(new NumericDocValuesField(Fields.ID_HASH, Fields.hash(0, entry.id())));
        document.add(new BinaryDocValuesField(Fields.PAYLOAD, Payload.encode(stored)));
        return document;
    }

    List<Term> tags() {
        Entry entry = stored.entry();
        List<Term> tags = new ArrayList<>(List.of(
                Fields.tag(EntryFilter.Key.ID, entry.id()),
                Fields.file(stored.location().path()),
                Fields.tag(EntryFilter.Key.PARTITION, stored.partition().key()),
                Fields.tag(EntryFilter.Key.LAYER, stored.layer().name())));
        if (stored.layer() != Layer.EPISODIC || entry.hasOrigin(Origin.TOOL) || entry.has(Entry.FORGOTTEN)) {
            tags.add(Fields.tag(EntryFilter.Key.FINGERPRINT, Ids.fingerprint(entry.text())));
        }
        entry.get(Entry.SESSION).ifPresent(session -> tags.add(Fields.tag(EntryFilter.Key.SESSION, session)));
        entry.ids(Entry.SUPERSEDES).forEach(id -> tags.add(Fields.tag(EntryFilter.Key.SUPERSEDES, id)));
        entry.ids(Entry.FROM).forEach(id -> tags.add(Fields.tag(EntryFilter.Key.FROM, id)));
        for (EntryFilter.Flag flag : EntryFilter.Flag.values()) {
            if (has(flag)) {
                tags.add(Fields.tag(flag));
            }
        }
        if (isHiding()) {
            tags.add(Fields.HIDING);
        }
        return tags;
    }

    private boolean has(EntryFilter.Flag flag) {
        return switch (flag) {
            case CURATED -> stored.layer().isCurated();
            case PINNED -> stored.entry().has(Entry.PINNED);
            case LOCAL -> stored.partition().local();
            case FORGOTTEN -> stored.entry().has(Entry.FORGOTTEN);

            case ACTIVITY ->
                stored.entry().hasOrigin(Origin.CAPTURE)
                        && stored.entry().isByUser()
                        && !stored.entry().has(Entry.PASTE);
        };
    }

    private static long key(EntryLocation file, Entry entry, List<Entry> neighbours) {
        long key = Fields.hash(entry.at().toEpochMilli() * 31 + file.path().hashCode(), entry.id())
                + Fields.hash(0, entry.text());
        for (Map.Entry<String, String> attribute : entry.attributes().entrySet()) {
            key += Fields.hash(attribute.getKey().hashCode(), attribute.getValue());
        }
        for (Entry neighbour : neighbours) {
            key = key * 31 + neighbour.text().hashCode();
        }
        return key;
    }

    /** Terms that are already analysed, so that an entry is analysed once however many neighbours it has. */
    private static final class TermList extends TokenStream {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final Iterator<String> terms;

        TermList(List<String> terms) {
            this.terms = terms.iterator();
        }

        @Override
        public boolean incrementToken() {
            if (!terms.hasNext()) {
                return false;
            }
            clearAttributes();
            term.append(terms.next());
            return true;
        }
    }
}
