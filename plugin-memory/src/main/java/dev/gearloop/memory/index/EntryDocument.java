package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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

    static List<EntryDocument> of(EntryLocation file, List<Entry> entries) {
        Map<Optional<String>, List<Entry>> conversations = entries.stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.get(Entry.SESSION), LinkedHashMap::new, Collectors.toList()));
        List<EntryDocument> documents = new ArrayList<>();
        conversations.forEach((session, said) -> {
            for (int index = 0; index < said.size(); index++) {
                Entry entry = said.get(index);
                boolean leans = file.layer() == Layer.EPISODIC
                        && session.isPresent()
                        && entry.text().length() <= SHORT_LENGTH;
                List<Entry> neighbours = !leans
                        ? new ArrayList<>()
                        : said
                                .subList(
                                        Math.max(0, index - NEIGHBOURS_EACH_SIDE),
                                        Math.min(said.size(), index + NEIGHBOURS_EACH_SIDE + 1))
                                .stream()
                                .filter(other -> !other.id().equals(entry.id()) && !other.has(Entry.FORGOTTEN))
                                .collect(Collectors.toCollection(ArrayList::new));
                // An answer is about its question more than about anything else nearby.
                if (index > 0
                        && neighbours.contains(said.get(index - 1))
                        && said.get(index - 1).text().contains("?")) {
                    neighbours.add(said.get(index - 1));
                }
                documents.add(
                        new EntryDocument(new StoredEntry(entry, file), neighbours, key(file, entry, neighbours)));
            }
        });
        return documents;
    }

    boolean isHiding() {
        return isOutOfSight(stored.entry()) || stored.entry().has(Entry.SUPERSEDES);
    }

    static boolean isOutOfSight(Entry entry) {
        return entry.has(Entry.FORGOTTEN) || entry.has(Entry.CLEARS);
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
                .minus(entry.hasOrigin("import") ? IMPORT_PENALTY : Duration.ZERO);
        document.add(new LongField(Fields.USE, use.toEpochMilli(), Field.Store.NO));
        document.add(new LongPoint(
                Fields.WRITTEN_ON,
                stored.layer() == Layer.EPISODIC ? stored.location().writtenOn() : Long.MAX_VALUE));
        document.add(new NumericDocValuesField(Fields.KEY, key));
        document.add(new NumericDocValuesField(Fields.ID_HASH, Fields.hash(0, entry.id())));
        document.add(new BinaryDocValuesField(Fields.PAYLOAD, Payload.encode(stored)));
        return document;
    }

    private List<Term> tags() {
        Entry entry = stored.entry();
        List<Term> tags = new ArrayList<>(List.of(
                Fields.Tag.ID.term(entry.id()),
                Fields.Tag.FILE.term(stored.location().path()),
                Fields.Tag.PLACE.term(stored.partition().key()),
                Fields.Tag.LAYER.term(stored.layer().name())));
        if (stored.layer() != Layer.EPISODIC || entry.hasOrigin("tool") || entry.has(Entry.FORGOTTEN)) {
            tags.add(Fields.Tag.FINGERPRINT.term(Ids.fingerprint(entry.text())));
        }
        entry.get(Entry.SESSION).map(Fields.Tag.SESSION::term).ifPresent(tags::add);
        entry.ids(Entry.SUPERSEDES).forEach(id -> tags.add(Fields.Tag.SUPERSEDES.term(id)));
        entry.ids(Entry.FROM).forEach(id -> tags.add(Fields.Tag.FROM.term(id)));
        for (Fields.Mark mark : Fields.Mark.values()) {
            if (has(mark)) {
                tags.add(Fields.Tag.MARK.term(mark.name()));
            }
        }
        return tags;
    }

    private boolean has(Fields.Mark mark) {
        return switch (mark) {
            case CURATED -> stored.layer().isCurated();
            case PINNED -> stored.entry().has(Entry.PINNED);
            case LOCAL -> stored.partition().local();
            case FORGOTTEN -> stored.entry().has(Entry.FORGOTTEN);
            case HIDING -> isHiding();
            case ACTIVITY ->
                stored.entry().hasOrigin("capture") && stored.entry().isByUser();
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
