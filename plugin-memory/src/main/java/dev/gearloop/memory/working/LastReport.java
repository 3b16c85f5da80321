package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the assistant's last word on a piece of work. */
public final class LastReport {
    private static final Pattern THANKS = Pattern.compile("(?i)\\b(thank|thx|cheers)");
    private static final Pattern COURTESY =
            Pattern.compile("(?i)[^.!]{0,20}\\b(welcome|any ?time|glad|happy to|no problem|no worries|my pleasure)\\b");

    private LastReport() {}

    /** Returns its last reply since a request, replies to small talk aside, if that tells what was done or is left. */
    public static Optional<StoredEntry> since(Entry request, EntrySearcher searcher, Access access) throws IOException {
        SmallTalk smallTalk = new SmallTalk(searcher);
        EntryFilter visible = access.defaultScope().current();
        Optional<StoredEntry> last = Optional.empty();
        boolean isChat = false;
        boolean thanked = false;
        for (StoredEntry later : LaterMessages.after(request, visible, searcher)) {
            Entry message = later.entry();
            if (message.isByUser()) {
                // "Thanks, go on" reads as small talk, but the reply to it may tell of work.
                isChat = searcher.analyzer().keywords(message.text()).size() > 1 && smallTalk.matches(message);
                thanked = THANKS.matcher(message.text()).find();
            } else if (message.isByAssistant() && !isChat) {
                boolean closes = thanked && (isCourtesy(message, request, searcher) || smallTalk.matches(message));
                if (!closes) {
                    last = Optional.of(later);
                }
            }
        }
        boolean reports = last.isPresent()
                && Wording.of(last.get().entry().text()).reportsWork()
                && !smallTalk.matches(last.get().entry())
                && !new StaleEpisodeFilter(searcher, access).isStale(last.get());
        return reports ? last : Optional.empty();
    }

    /** "You're welcome" is one, and "no problem, the tables are in place" is not. */
    private static boolean isCourtesy(Entry reply, Entry request, EntrySearcher searcher) {
        return COURTESY.matcher(reply.text()).lookingAt()
                && !SmallTalk.isAboutWork(reply.text())
                && Collections.disjoint(
                        searcher.analyzer().keywords(reply.text()),
                        searcher.analyzer().keywords(request.text()));
    }
}
