package dev.gearloop.memory.importer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.markdown.MemoryFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.BulletList;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Cuts a Markdown document into entries: a bullet or a paragraph each, under its heading. */
public final class MarkdownNotes {
    private static final Parser PARSER =
            Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();

    private static final Pattern INDEX_LINK = Pattern.compile("\\[[^]]*]\\(([\\w ./-]*\\.md)\\).*");
    private static final Pattern STEPS = Pattern.compile("(?m)^\\s*(```|~~~|1[.)] )");

    private final String text;
    private final Path file;
    private final String fileName;
    private final Instant at;

    public MarkdownNotes(String content, Path file, Instant at) {
        text = content.replaceAll("\r\n?", "\n").replaceAll("(?m)^( *[-*+])\u00A0", "$1 ");
        this.file = file;
        fileName = String.valueOf(file.getFileName());
        this.at = at;
    }

    /** In Claude Code's memory folder each file but the index is one memory. */
    public List<ImportItem> items(boolean inClaudeMemory) {
        if (text.startsWith("<!-- gearloop-memory ")) {
            return MemoryFile.parse(text.getBytes(UTF_8), fileName, at).entries().stream()
                    .filter(entry -> !entry.has(Entry.FORGOTTEN))
                    .map(entry -> item(entry.spoken()))
                    .toList();
        }
        String frontMatter = text.substring(0, endOfFrontMatter());
        String type = property(frontMatter, "type").toLowerCase(Locale.ROOT);
        if (!isIndex() && (inClaudeMemory || type.matches("user|feedback|project|reference"))) {
            String memory = (property(frontMatter, "description") + "\n\n"
                            + text.substring(frontMatter.length()).strip())
                    .strip();
            return List.of(
                    ImportItem.note(memory, type.equals("feedback") ? Layer.PROCEDURAL : Layer.SEMANTIC, at, fileName));
        }
        return blocks(frontMatter.length());
    }

    private List<ImportItem> blocks(int from) {
        List<String> entries = new ArrayList<>();
        NavigableMap<Integer, String> headings = new TreeMap<>();
        boolean afterParagraph = false;
        // Empty lines stand in for the front matter, so that positions in the text stay right.
        Node body = PARSER.parse("\n".repeat(from) + text.substring(from));
        for (Node block = body.getFirstChild(); block != null; block = block.getNext()) {
            String source = source(block);
            String heading = headings.isEmpty() ? "" : String.join(" / ", headings.values()) + ": ";
            if (block instanceof Heading title) {
                headings.tailMap(title.getLevel()).clear();
                headings.put(title.getLevel(), source.replaceAll("^#+\\s*|\\s+#+$|\\n[=-]+$", ""));
                afterParagraph = false;
            } else if (block instanceof ThematicBreak) {
                afterParagraph = false;
            } else if (afterParagraph && continues(entries.get(entries.size() - 1), block)) {
                entries.set(entries.size() - 1, entries.get(entries.size() - 1) + "\n\n" + source);
            } else if (block instanceof BulletList) {
                for (Node item = block.getFirstChild(); item != null; item = item.getNext()) {
                    String bullet = source(item).substring(1).strip();
                    if (!bullet.isEmpty() && !onlyPointsAtAMemory(bullet)) {
                        entries.add(heading + bullet);
                    }
                }
                afterParagraph = false;
            } else {
                entries.add(heading + (isSteps(block) ? "\n" : "") + source);
                afterParagraph = true;
            }
        }
        return entries.stream().map(this::item).toList();
    }

    /** Code, numbered steps and whatever follows a colon belong to the paragraph before them. */
    private static boolean continues(String paragraph, Node block) {
        return isSteps(block) || paragraph.endsWith(":");
    }

    private static boolean isSteps(Node block) {
        return block instanceof FencedCodeBlock || block instanceof OrderedList;
    }

    private ImportItem item(String entry) {
        return ImportItem.note(
                entry.strip(), STEPS.matcher(entry).find() ? Layer.PROCEDURAL : Layer.SEMANTIC, at, fileName);
    }

    private boolean onlyPointsAtAMemory(String bullet) {
        Matcher link = INDEX_LINK.matcher(bullet);
        return isIndex() && link.matches() && Files.exists(file.resolveSibling(link.group(1)));
    }

    private boolean isIndex() {
        return fileName.equalsIgnoreCase("MEMORY.md");
    }

    // A rule at the top that nothing closes is no front matter.
    private int endOfFrontMatter() {
        Matcher closed = Pattern.compile("(?s)---\\s*\\n\\w[\\w -]*:.*?\\n(---|\\.\\.\\.) *(\\n|\\z)")
                .matcher(text);
        return closed.lookingAt() ? closed.end() : 0;
    }

    private static String property(String frontMatter, String name) {
        Matcher line = Pattern.compile("(?im)^\\s*" + name + ":[ \\t]*[\"']?(?![>|]-?$)(.*?)[\"']?\\s*$")
                .matcher(frontMatter);
        return line.find() ? line.group(1) : "";
    }

    private String source(Node node) {
        List<SourceSpan> spans = node.getSourceSpans();
        SourceSpan last = spans.get(spans.size() - 1);
        return text.substring(spans.get(0).getInputIndex(), last.getInputIndex() + last.getLength())
                .strip();
    }
}
