package dev.gearloop.memory.importer.markdown;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.MessageSplitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a block that is too long for one entry. */
final class LongBlocks {
    static final int MAX_LENGTH = Entry.MAX_LENGTH - Entry.MAX_LABEL_LENGTH - 10;
    private static final Pattern FENCED = Pattern.compile("(?s)((`{3,20}|~{3,20})[^\\n]{0,80})\\n(.*?)(?:\\n\\2)?");

    private LongBlocks() {}

    /** Each piece of code gets the code's fence. */
    static List<String> split(String block) {
        if (block.length() <= MAX_LENGTH) {
            return block.isBlank() ? List.of() : List.of(block);
        }
        Matcher code = FENCED.matcher(block);
        return code.matches()
                ? MessageSplitter.pieces(code.group(3)).stream()
                        .map(piece -> code.group(1) + "\n" + piece + "\n" + code.group(2))
                        .toList()
                : MessageSplitter.pieces(block);
    }
}
