package dev.gearloop.memory.working;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.retrieval.EntryFilter;
import dev.gearloop.memory.retrieval.EntrySearcher;
import dev.gearloop.memory.retrieval.Wording;
import java.io.IOException;
import java.util.OptionalDouble;
import java.util.Set;

/** Tells small talk from work: by a message's meaning or, until it is embedded, by its words. */
final class SmallTalk {
    // docs/benchmarks.md tells on which set these were chosen.
    private static final double LEAST_CLOSENESS = 0.11;
    private static final double LEAST_SHARE_OF_WORDS = 0.35;

    // Words that are also common at work, such as "run", "cold" or "sleep", are not among them.
    private static final String EVERYDAY_WORDS = """
            haha hahaha hehe lol lmao wow ugh phew oops yay brb gg cheers ta bye goodbye goodnight hiya yo congrats
            congratulations welcome appreciate awesome amazing brilliant lovely wonderful fantastic fun funny glad happy sad excited
            nervous bored tired exhausted sleepy hungry starving knackered grumpy mood hope enjoy relax
            love favourite favorite lucky
            morning afternoon night tonight weekend holiday vacation birthday anniversary wedding christmas
            wife husband girlfriend boyfriend kid son daughter baby toddler mum mom dad mother father brother sister
            grandma grandpa family friend neighbour neighbor dog puppy cat kitten pet school
            breakfast lunch dinner supper snack food eat ate cook bake coffee tea beer wine pizza sandwich cake biscuit
            chocolate soup curry pasta burger cheese bread delicious restaurant cafe pub bakery
            weather rain raining snow sun sunny sunshine storm frost fog windy chilly pouring
            beach mountain coast hike swim bike gym yoga marathon garden picnic barbecue camping
            football soccer tennis cricket rugby baseball basketball film movie cinema tv concert music song
            headache flu dentist nap slept commute""";

    private final EntrySearcher searcher;
    private final Set<String> everyday;

    SmallTalk(EntrySearcher searcher) {
        this.searcher = searcher;
        everyday = Set.copyOf(searcher.analyzer().terms(EVERYDAY_WORDS));
    }

    /** A request is work whatever it is about, and so is what the assistant looked into: "the birthday mails came twice". */
    boolean matches(Entry message) throws IOException {
        return readsAsSmallTalk(message) && !Wording.of(message.text()).requests() && !wasLookedInto(message);
    }

    private boolean readsAsSmallTalk(Entry message) throws IOException {
        // The examples that the meaning is compared with are English.
        OptionalDouble closeness = searcher.analyzer().isForeign(message.text())
                ? OptionalDouble.empty()
                : searcher.closenessToSmallTalk(message);
        if (closeness.isPresent() && closeness.getAsDouble() > LEAST_CLOSENESS) {
            return true;
        }
        boolean isNearerToWork = closeness.isPresent() && closeness.getAsDouble() < 0;
        return !isNearerToWork && hasEverydayWords(message);
    }

    private boolean wasLookedInto(Entry message) throws IOException {
        return LaterMessages.after(message, EntryFilter.everything(), searcher).stream()
                .map(StoredEntry::entry)
                .takeWhile(Entry::isByAssistant)
                .anyMatch(reply -> isAboutWork(reply.text()));
    }

    static boolean isAboutWork(String reply) {
        Wording wording = Wording.of(reply);
        return reply.contains("`") || wording.tellsOwnDeed() || wording.reportsFinding();
    }

    private boolean hasEverydayWords(Entry message) {
        Set<String> keywords = searcher.analyzer().keywords(message.text());
        return keywords.stream().filter(everyday::contains).count() > LEAST_SHARE_OF_WORDS * keywords.size();
    }
}
