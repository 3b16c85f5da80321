package dev.gearloop.memory.index;

import static java.util.stream.Collectors.groupingBy;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.EntryLocation;
import dev.gearloop.memory.entry.EntrySource;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.entry.Origin;
import dev.gearloop.memory.entry.SourceNames;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.Corrections;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
record EntryDocument(StoredEntry stored, ConversationContext context, long key) {
    private static final Duration RULE_BONUS = Duration.ofDays(1_095);
    private static final Duration POSSIBLE_RULE_BONUS = Duration.ofDays(730);
    private static final Duration CORRECTION_BONUS = Duration.ofDays(30);
    private static final Duration IMPORT_PENALTY = Duration.ofDays(365);
    private static final FieldType TERMS = new FieldType();
    private static final FieldType DICTIONARY = new FieldType();

    static {
        TERMS.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        TERMS.freeze();
        DICTIONARY.setIndexOptions(IndexOptions.DOCS);
        DICTIONARY.setOmitNorms(true);
        DICTIONARY.freeze();
    }

    static List<EntryDocument> of(EntryLocation location, List<Entry> entries) {
        Map<Optional<String>, List<Entry>> conversations = entries.stream()
                .collect(groupingBy(entry -> entry.get(Entry.SESSION), LinkedHashMap::new, Collectors.toList()));
        List<EntryDocument> documents = new ArrayList<>();
        conversations.forEach((session, conversation) -> {
            List<ConversationContext> contexts = location.layer() == Layer.EPISODIC && session.isPresent()
                    ? ConversationContext.of(conversation)
                    : conversation.stream().map(ConversationContext::none).toList();
            for (int index = 0; index < conversation.size(); index++) {
                Entry entry = conversation.get(index);
                documents.add(new EntryDocument(
                        new StoredEntry(entry, location),
                        contexts.get(index),
                        key(location, entry, contexts.get(index))));
            }
        });
        return documents;
    }

    /** Adds documents that will only be deleted together. Each text is analysed once, and each spelling added once. */
    static void addAll(List<EntryDocument> documents, IndexWriter writer, LuceneAnalyzer analyzer) throws IOException {
        Map<String, List<LuceneAnalyzer.Word>> analysed = new HashMap<>();
        Set<String> spelt = new HashSet<>();
        for (EntryDocument document : documents) {
            writer.addDocument(document.toLucene(text -> analysed.computeIfAbsent(text, analyzer::words), spelt));
        }
    }

    boolean isHiding() {
        return Corrections.isOutOfSight(stored.entry()) || stored.entry().has(Entry.SUPERSEDES);
    }

    /** Leaves out the spellings that are in {@code spelt}, and adds its own there. */
    Document toLucene(Function<String, List<LuceneAnalyzer.Word>> words, Set<String> spelt) throws IOException {
        Entry entry = stored.entry();
        Document document = new Document();
        Wording wording = Wording.of(entry.body());
        List<Term> tags = tags(wording);
        tags.forEach(tag -> document.add(new StringField(tag.field(), tag.bytes(), Field.Store.NO)));
        List<String> own = new ArrayList<>();
        List<String> spellings = new ArrayList<>();
        for (LuceneAnalyzer.Word word : words.apply(entry.spoken())) {
            own.add(word.term());
            if (spelt.add(word.spelling())) {
                spellings.addAll(WordVariants.toIndex(word.spelling()));
            }
        }
        List<String> near = new ArrayList<>(own);
        for (Entry other : context.neighbours()) {
            words.apply(Texts.shorten(other.spoken(), ConversationContext.SHORT_LENGTH))
                    .forEach(word -> near.add(word.term()));
        }
        document.add(new Field(Fields.TEXT, new TermList(own), TERMS));
        if (!stored.layer().isCurated()) {
            document.add(new Field(Fields.NEAR, new TermList(near), TERMS));
        }
        document.add(new Field(Fields.SPELLINGS, new TermList(spellings), DICTIONARY));
        document.add(new NumericDocValuesField(Fields.VECTOR, Fields.vectorKey(entry)));
        context.previous()
                .ifPresent(other ->
                        document.add(new NumericDocValuesField(Fields.PREVIOUS_VECTOR, Fields.vectorKey(other))));
        context.next()
                .ifPresent(
                        other -> document.add(new NumericDocValuesField(Fields.NEXT_VECTOR, Fields.vectorKey(other))));
        document.add(new LongField(Fields.AT, entry.at().toEpochMilli(), Field.Store.NO));
        Instant use = entry.at()
                .plus(tags.contains(Fields.tag(EntryFilter.Flag.RULE)) ? RULE_BONUS : bonusShortOfRule(wording))
                .plus(entry.has(Entry.SUPERSEDES) ? CORRECTION_BONUS : Duration.ZERO)
                .minus(entry.hasOrigin(Origin.IMPORT) ? IMPORT_PENALTY : Duration.ZERO);
        document.add(new LongField(Fields.USE, use.toEpochMilli(), Field.Store.NO));
        document.add(new LongPoint(
                Fields.WRITTEN_ON,
                stored.layer() == Layer.EPISODIC ? stored.location().writtenOn() : Long.MAX_VALUE));
        document.add(new NumericDocValuesField(Fields.KEY, key));
        document.add(new NumericDocValuesField(Fields.ID_HASH, Fields.hash(0, entry.id())));
        document.add(new BinaryDocValuesField(Fields.PAYLOAD, Payload.encode(stored, context.messageId())));
        return document;
    }

    List<Term> tags() {
        return tags(Wording.of(stored.entry().body()));
    }

    private List<Term> tags(Wording wording) {
        Entry entry = stored.entry();
        List<Term> tags = new ArrayList<>(List.of(
                Fields.tag(EntryFilter.Key.ID, entry.id()),
                Fields.file(stored.location().path()),
                Fields.tag(EntryFilter.Key.PARTITION, stored.partition().key()),
                Fields.tag(EntryFilter.Key.LAYER, stored.layer().name()),
                Fields.tag(EntryFilter.Key.SOURCE, EntrySource.of(entry).id())));
        if (stored.layer() != Layer.EPISODIC || entry.hasOrigin(Origin.TOOL) || entry.has(Entry.FORGOTTEN)) {
            tags.add(Fields.tag(EntryFilter.Key.FINGERPRINT, Ids.fingerprint(entry.text())));
        }
        entry.get(Entry.SESSION).ifPresent(session -> tags.add(Fields.tag(EntryFilter.Key.SESSION, session)));
        entry.ids(Entry.SUPERSEDES).forEach(id -> tags.add(Fields.tag(EntryFilter.Key.SUPERSEDES, id)));
        entry.ids(Entry.FROM).forEach(id -> tags.add(Fields.tag(EntryFilter.Key.FROM, id)));
        if (stored.layer().isCurated() && entry.hasOrigin(Origin.IMPORT)) {
            entry.get(Entry.SOURCE)
                    .ifPresent(path -> tags.add(Fields.tag(EntryFilter.Key.NOTE_FILE, SourceNames.fileName(path))));
        }
        for (EntryFilter.Flag flag : EntryFilter.Flag.values()) {
            if (has(flag, wording)) {
                tags.add(Fields.tag(flag));
            }
        }
        if (isHiding()) {
            tags.add(Fields.HIDING);
        }
        return tags;
    }

    private boolean has(EntryFilter.Flag flag, Wording wording) {
        return switch (flag) {
            case CURATED -> stored.layer().isCurated();
            case ASSISTANT -> stored.entry().isByAssistant();
            case CAPTURED -> stored.entry().hasOrigin(Origin.CAPTURE);
            case ASKS -> stored.layer() == Layer.EPISODIC && !wording.statesSomething();
            case CHANGE -> wording.announcesChange();
            case RULE -> isRule(wording);
            case PINNED -> stored.entry().has(Entry.PINNED);
            case LOCAL -> stored.partition().local();
            case FORGOTTEN -> stored.entry().has(Entry.FORGOTTEN);

            case ACTIVITY ->
                stored.entry().hasOrigin(Origin.CAPTURE)
                        && stored.entry().isByUser()
                        && !stored.entry().has(Entry.PASTE);
        };
    }

    private Duration bonusShortOfRule(Wording wording) {
        return stored.layer().isCurated() && wording.hintsAtRule() ? POSSIBLE_RULE_BONUS : Duration.ZERO;
    }

    private boolean isRule(Wording wording) {
        Entry entry = stored.entry();
        return stored.layer().isCurated()
                ? wording.statesRuleAsFact()
                : entry.isByUser() && !entry.has(Entry.PASTE) && wording.statesSomething() && wording.statesRule();
    }

    private static long key(EntryLocation file, Entry entry, ConversationContext context) {
        long key = Fields.hash(entry.at().toEpochMilli() * 31 + file.path().hashCode(), entry.id())
                + Fields.hash(0, entry.text());
        for (Map.Entry<String, String> attribute : entry.attributes().entrySet()) {
            key += Fields.hash(attribute.getKey().hashCode(), attribute.getValue());
        }
        return key * 31 + context.hash();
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
