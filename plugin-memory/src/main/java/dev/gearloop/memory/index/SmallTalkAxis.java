package dev.gearloop.memory.index;

import dev.gearloop.memory.retrieval.EntryVectors;
import java.io.IOException;
import java.util.List;

/**
 * The direction in which small talk differs from work, among one model's vectors. It is stored as a row beside the entries',
 * so that a briefing can use it without loading the model.
 */
final class SmallTalkAxis {
    /** No entry has an empty text, so none has this key. */
    static final long KEY = Fields.hash(0, "");

    private static final List<String> SMALL_TALK = List.of(
            "Good morning, how are you doing?",
            "Thanks a lot, that was really kind of you",
            "haha that's funny",
            "Goodbye, see you later",
            "I had a nice weekend with my family",
            "The weather is cold and rainy today",
            "I'm tired and need a break",
            "I'm going to get something to eat",
            "Did you see the match last night?",
            "I'm looking forward to my vacation",
            "My cat is being silly",
            "I watched a good movie",
            "I don't feel well",
            "My children kept me awake",
            "I went for a run this morning",
            "Dinner was delicious");
    private static final List<String> WORK = List.of(
            "Fix the bug in this function",
            "The tests fail with an error",
            "Deploy the service to production",
            "Add a column to the database table",
            "The page loads slowly for customers",
            "Write a draft of the report",
            "Plan the project and its budget",
            "Check the invoices and accounts",
            "Research the options and compare them",
            "Prepare the slides for the meeting",
            "The new feature is half finished",
            "Reply to the client's email",
            "Review the design",
            "Analyse the data in the spreadsheet",
            "The server crashed again last night",
            "Let's continue with the next task tomorrow");

    private SmallTalkAxis() {}

    static Vector of(EntryVectors.Encoder encoder) throws IOException {
        return Vector.between(encoder.encode(WORK), encoder.encode(SMALL_TALK));
    }
}
