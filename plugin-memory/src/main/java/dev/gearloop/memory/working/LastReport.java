package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import dev.gearloop.memory.search.StaleEpisodeFilter;
import dev.gearloop.memory.workspace.Access;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the assistant's last word on a piece of work. */
public final class LastReport {
    private static final Pattern THANKS = Pattern.compile("(?i)\\b(thank|thx|cheers)");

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
            } else if (message.isByAssistant() && !isChat && !(thanked && smallTalk.matches(message))) {
                last = Optional.of(later);
            }
        }
        boolean reports = last.isPresent()
                && Wording.of(last.get().entry().text()).reportsWork()
                && !smallTalk.matches(last.get().entry())
                && !new StaleEpisodeFilter(searcher, access).isStale(last.get());
        return reports ? last : Optional.empty();
    }
}
