package dev.gearloop.memory.importer.markdown;

import static java.util.stream.Collectors.joining;

import dev.gearloop.memory.entry.Entry;
import dev.gearloop.memory.entry.Ids;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BulletList;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Cuts a note's body into parts that can each be understood alone. It cuts one text. */
final class BlockCutter {
    // Text stays as it was typed, so inline markup is not parsed. Only with this option do cells have their spans.
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .inlineParserFactory(context -> (lines, block) -> {})
            .extensions(List.of(TablesExtension.create()))
            .build();
    private static final Pattern STEPS = Pattern.compile("(?m)^[ \\t]*(```|~~~|1[.)] )");
    private static final Pattern SAYS_SOMETHING = Pattern.compile("[\\p{L}\\p{N}\\p{So}]");
    private static final Pattern HEADING_SIGNS = Pattern.compile("^#+\\s*|(?<=\\s)#+$|\\n[=-]+$");
    private static final Pattern NOT_OF_A_NAME = Pattern.compile("(?i)\\.md$|[\\s_*:-]");
    private static final int MAX_FORMER_HEADING = 1_000;
    private static final int MAX_CONTEXT = 120;
    private static final int MAX_DEPTH = 12;

    /** Blocks that belong together, such as a paragraph and the code after it. */
    private record Group(List<Node> blocks, String source) {}

    private final List<String> names;
    private final List<NotePart> parts = new ArrayList<>();
    private final NavigableMap<Integer, String> headings = new TreeMap<>();
    private String text = "";

    /** A heading that repeats one of the note's names is left out of the context. */
    BlockCutter(List<String> names) {
        this.names = names;
    }

    static boolean isSameName(String one, String other) {
        return NOT_OF_A_NAME
                .matcher(one)
                .replaceAll("")
                .equalsIgnoreCase(NOT_OF_A_NAME.matcher(other).replaceAll(""));
    }

    static Layer layerOf(String body) {
        return STEPS.matcher(body).find() ? Layer.PROCEDURAL : Layer.SEMANTIC;
    }

    /** Returns a text as one part, or as several if it is too long for an entry. */
    static List<NotePart> whole(String body, Layer layer) {
        String former = Ids.fingerprint(body);
        return LongBlocks.split(body).stream()
                .map(piece -> new NotePart(List.of(), piece, layer, former))
                .toList();
    }

    List<NotePart> cut(String body) {
        text = body;
        List<Node> blocks = childrenOf(PARSER.parse(text)).stream()
                .filter(block -> !(block instanceof ThematicBreak))
                .toList();
        for (int index = 0; index < blocks.size(); ) {
            if (blocks.get(index) instanceof Heading heading) {
                index++;
                boolean isBare = index == blocks.size()
                        || (blocks.get(index) instanceof Heading next && next.getLevel() <= heading.getLevel());
                enter(heading, isBare);
            } else {
                Group group = groupAt(blocks, index);
                add(group);
                index += group.blocks().size();
            }
        }
        return parts;
    }

    private void enter(Heading heading, boolean isBare) {
        String title = titleOf(source(heading));
        headings.tailMap(heading.getLevel()).clear();
        if ((isBare && !isName(title)) || title.length() > MAX_CONTEXT) {
            add(context(), title, former(title));
        }
        headings.put(heading.getLevel(), title);
    }

    /** Code, numbered steps and whatever follows a colon belong to the paragraph before them. */
    private Group groupAt(List<Node> blocks, int start) {
        String source = source(blocks.get(start));
        int end = start + 1;
        boolean canContinue = !(blocks.get(start) instanceof BulletList || blocks.get(start) instanceof TableBlock);
        while (canContinue
                && end < blocks.size()
                && !(blocks.get(end) instanceof Heading)
                && source.length() <= LongBlocks.MAX_LENGTH) {
            Node next = blocks.get(end);
            if (!isSteps(next) && !source.endsWith(":")) {
                break;
            }
            source += "\n\n" + source(next);
            end++;
        }
        return new Group(blocks.subList(start, end), source);
    }

    private void add(Group group) {
        Node first = group.blocks().get(0);
        boolean hasTable = group.blocks().stream().anyMatch(TableBlock.class::isInstance);
        boolean hasBullets = group.blocks().stream().anyMatch(BulletList.class::isInstance);
        if (first instanceof BulletList) {
            childrenOf(first)
                    .forEach(item -> addItem(
                            item, context(), former(source(item).substring(1).strip())));
        } else if (first instanceof IndentedCodeBlock outline
                && outline.getLiteral().startsWith("- ")
                && !headings.isEmpty()) {
            // Logseq indents the bullets under a heading, which makes them code to Markdown.
            String former = former(group.source());
            new BlockCutter(names)
                    .cut(outline.getLiteral())
                    .forEach(part -> add(concat(context(), part.context()), part.body(), former));
            group.blocks().stream().skip(1).forEach(block -> addBlock(block, context(), former));
        } else if (!hasTable && !hasBullets && group.source().length() <= LongBlocks.MAX_LENGTH) {
            add(context(), group.source(), former(group.source()));
        } else {
            addUnder(group.blocks(), context(), former(group.source()));
        }
    }

    /** A child is an entry of its own, so that indenting a bullet changes only its context. */
    private void addItem(Node item, List<String> context, String former) {
        List<Node> blocks = childrenOf(item);
        String source = source(item);
        boolean hasChildren =
                blocks.stream().anyMatch(block -> block instanceof BulletList || block instanceof TableBlock);
        if (blocks.size() > 1
                && (hasChildren || source.length() > LongBlocks.MAX_LENGTH)
                && context.size() < MAX_DEPTH) {
            addUnder(blocks, context, former);
        } else {
            add(
                    context,
                    item.getParent() instanceof BulletList ? source.substring(1).strip() : source,
                    former);
        }
    }

    /** Adds blocks one by one. If the first introduces the others, it becomes their context. */
    private void addUnder(List<Node> blocks, List<String> context, String former) {
        Node first = blocks.get(0);
        boolean introduces = blocks.size() > 1 && (first instanceof Paragraph || first instanceof Heading);
        String introduction = first instanceof Heading
                ? titleOf(source(first))
                : source(first).replaceFirst(":$", "");
        boolean onlyIntroduces =
                introduces && (first instanceof Heading || source(first).endsWith(":"));
        if (!onlyIntroduces || introduction.length() > MAX_CONTEXT) {
            addBlock(first, context, former);
        }
        List<String> inner = introduces ? concat(context, List.of(asContext(introduction))) : context;
        blocks.subList(1, blocks.size()).forEach(block -> addBlock(block, inner, former));
    }

    private void addBlock(Node block, List<String> context, String former) {
        if (block instanceof TableBlock) {
            Tables.rowsOf(block, this::source).forEach(row -> add(context, row, former));
        } else if (block instanceof BulletList
                || (block instanceof OrderedList && source(block).length() > LongBlocks.MAX_LENGTH)) {
            childrenOf(block).forEach(item -> addItem(item, context, former));
        } else {
            add(context, source(block), former);
        }
    }

    private void add(List<String> context, String body, String former) {
        if (SAYS_SOMETHING.matcher(body).find()) {
            Layer layer = layerOf(body);
            LongBlocks.split(body).forEach(piece -> parts.add(new NotePart(context, piece, layer, former)));
        }
    }

    static String asContext(String parent) {
        return Texts.oneLine(parent.replaceFirst(":$", ""), MAX_CONTEXT);
    }

    private List<String> context() {
        return headings.values().stream()
                .map(BlockCutter::asContext)
                .filter(title -> !title.isEmpty() && !isName(title))
                .toList();
    }

    private String former(String source) {
        String label = headings.values().stream()
                .map(title -> Texts.shorten(title, MAX_FORMER_HEADING))
                .collect(joining(" / "));
        return Ids.fingerprint(headings.isEmpty() ? source : label + Entry.AFTER_LABEL + source);
    }

    private boolean isName(String title) {
        return names.stream().anyMatch(name -> isSameName(name, title));
    }

    /** Returns a block as it was typed. Its further lines lose the indentation of its first. */
    private String source(Node node) {
        List<SourceSpan> spans = node.getSourceSpans();
        SourceSpan first = spans.get(0);
        SourceSpan last = spans.get(spans.size() - 1);
        String typed = text.substring(first.getInputIndex(), last.getInputIndex() + last.getLength());
        if (spans.size() == 1) {
            return typed.strip();
        }
        String before = text.substring(first.getInputIndex() - first.getColumnIndex(), first.getInputIndex());
        String indentation = before.replaceAll("\\S", " ")
                + typed.substring(0, typed.length() - typed.stripLeading().length());
        return typed.replace("\n" + indentation, "\n").strip();
    }

    private static String titleOf(String heading) {
        return HEADING_SIGNS.matcher(heading).replaceAll("").strip();
    }

    private static boolean isSteps(Node block) {
        return block instanceof FencedCodeBlock || block instanceof OrderedList;
    }

    static List<Node> childrenOf(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .filter(child -> !child.getSourceSpans().isEmpty())
                .toList();
    }

    private static List<String> concat(List<String> outer, List<String> inner) {
        return Stream.concat(outer.stream(), inner.stream()).toList();
    }
}
