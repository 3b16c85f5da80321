package dev.gearloop.memory.index;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** The fields of an entry's document. Changing them means renaming the index's folder. */
final class Fields {
    /** The entry's own terms. */
    static final String TEXT = "text";

    /** The same, and for a short episode also those of its neighbours. Facts and procedures do not have it. */
    static final String NEAR = "near";

    /** Words as they are spelt. It is a dictionary for {@link WordVariants}: a word may be on only one document of a file. */
    static final String SPELLINGS = "spellings";

    /** The keys of the vectors of the entry, and of the messages before and after it. */
    static final String VECTOR = "vector";

    static final String PREVIOUS_VECTOR = "previousVector";
    static final String NEXT_VECTOR = "nextVector";

    static final String AT = "at";

    /** Higher for what a new session is more likely to need. */
    static final String USE = "use";

    /** Tells this document from the one that the entry had before a change. */
    static final String KEY = "key";

    static final String ID_HASH = "idHash";
    static final String WRITTEN_ON = "writtenOn";
    static final String PAYLOAD = "payload";

    /** Holds every exact value that a document can be looked up by, each after its kind. */
    private static final String TAG = "tag";

    private static final int MAX_TAG_LENGTH = 1_000;

    /** Marks an entry that supersedes others, or is itself out of sight. */
    static final Term HIDING = tag("MARK", "HIDING");

    private Fields() {}

    static Term tag(EntryFilter.Key key, String value) {
        return tag(key.name(), value);
    }

    static Term tag(EntryFilter.Flag flag) {
        return tag("MARK", flag.name());
    }

    private static Term tag(String kind, String value) {
        return new Term(TAG, kind + ":" + Texts.shorten(value, MAX_TAG_LENGTH));
    }

    static Set<String> values(List<LeafReaderContext> leaves, EntryFilter.Key key) throws IOException {
        BytesRef prefix = tag(key, "").bytes();
        Set<String> values = new TreeSet<>();
        for (LeafReaderContext leaf : leaves) {
            TermsEnum tags = Terms.getTerms(leaf.reader(), TAG).iterator();
            BytesRef tag = tags.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : tags.term();
            for (; tag != null && StringHelper.startsWith(tag, prefix); tag = tags.next()) {
                values.add(tag.utf8ToString().substring(prefix.length));
            }
        }
        return values;
    }

    static Term file(String path) {
        return tag("FILE", path);
    }

    /** Returns a day as {@link #WRITTEN_ON} holds it: the number yyyymmdd. */
    static long dayNumber(LocalDate day) {
        return day.getYear() * 10_000L + day.getMonthValue() * 100L + day.getDayOfMonth();
    }

    /** Equal texts share a vector, and an edited text needs a new one. */
    static long vectorKey(Entry entry) {
        return hash(0, entry.embeddedText());
    }

    /** Returns 64 bits of FNV-1a. */
    static long hash(long seed, String text) {
        long hash = seed ^ 0xcbf29ce484222325L;
        for (int index = 0; index < text.length(); index++) {
            hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
        }
        return hash;
    }
}
