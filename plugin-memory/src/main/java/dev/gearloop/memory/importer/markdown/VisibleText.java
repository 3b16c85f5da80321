package dev.gearloop.memory.importer.markdown;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out of a note's body what its reader does not see. Plugins keep their data in comments. */
final class VisibleText {
    // Code comes first, because a comment's signs mean nothing there. An open span runs to the end, so it is read once.
    private static final Pattern CODE_OR_COMMENT = Pattern.compile(
            "(?ms)^[ \\t>-]*+(`{3,}+(?![^\\n]*`)|~{3,}+).*?(?:^[ \\t>]*+\\1|\\z)|`[^`\\n]*+`|%%.*?(?:(%%)|\\z)|<!--.*?(?:(-->)|\\z)");
    private static final Pattern EMBEDDED_FILE =
            Pattern.compile("data:[\\w.+-]{1,40}/[\\w.+-]{1,80};base64,[A-Za-z\\d+/=]{100,}+");
    private static final Pattern TABLE_ROW = Pattern.compile("(?m)^[ \\t]*+\\|.*");
    private static final Pattern LINK_WITH_ALIAS = Pattern.compile("(\\[\\[[^]\\[|\\\\\\n]++)\\|");

    private VisibleText() {}

    static String of(String body) {
        String shown = CODE_OR_COMMENT.matcher(body).replaceAll(span -> isClosedComment(span) ? "" : "$0");
        // The bar in [[name|alias]] would end a table's cell.
        String escaped = TABLE_ROW
                .matcher(shown)
                .replaceAll(row -> Matcher.quoteReplacement(
                        LINK_WITH_ALIAS.matcher(row.group()).replaceAll("$1\\\\|")));
        return EMBEDDED_FILE.matcher(escaped).replaceAll("");
    }

    private static boolean isClosedComment(MatchResult span) {
        return span.group(2) != null || span.group(3) != null;
    }
}
