package dev.gearloop.terminal;

/** A terminal's recent text, and how much of it was read. Its memory is bounded. Not thread-safe. */
final class Output {
    static final int PAGE = 20_000;
    private static final int KEPT = 200_000;

    /** Some text, with how many unread characters were lost before it and how many follow it. */
    record Page(String text, long dropped, int more) {}

    private final StringBuilder lines = new StringBuilder();
    private final StringBuilder line = new StringBuilder();
    private int column;
    private int readTo;
    private String readOfLine = "";
    private long dropped;

    void put(char character) {
        if (column < line.length()) {
            line.setCharAt(column, character);
        } else {
            line.append(" ".repeat(column - line.length())).append(character);
        }
        if (++column >= PAGE && !Character.isHighSurrogate(character)) {
            endLine("");
        }
    }

    void endLine(String ending) {
        // The start of this line was read already, as a prompt is.
        if (!readOfLine.isEmpty() && line.indexOf(readOfLine) == 0) {
            readTo += readOfLine.length();
        }
        readOfLine = "";
        lines.append(line).append(ending);
        line.setLength(0);
        column = 0;
        if (lines.length() > 2 * KEPT) {
            int cut = whole(lines, lines.length() - KEPT);
            dropped += Math.max(0, cut - readTo);
            readTo = Math.max(0, readTo - cut);
            lines.delete(0, cut);
        }
    }

    void moveTo(int newColumn) {
        column = Math.max(0, Math.min(PAGE, newColumn));
    }

    void moveBy(int columns) {
        moveTo(column + columns);
    }

    void erase(boolean wholeLine) {
        line.setLength(wholeLine ? 0 : Math.min(column, line.length()));
    }

    /** Takes back unread lines that are about to be drawn again. */
    void moveUp(int count) {
        for (int step = 0; step < count && lines.length() > readTo; step++) {
            int start = Math.max(readTo, lines.lastIndexOf("\n", lines.length() - 2) + 1);
            line.replace(0, line.length(), lines.substring(start, lines.length() - 1));
            lines.setLength(start);
        }
    }

    String unread() {
        return lines.substring(readTo) + line.substring(line.indexOf(readOfLine) == 0 ? readOfLine.length() : 0);
    }

    /** Returns the oldest unread text, and counts it as read. */
    Page read() {
        String unread = unread();
        int whole = lines.length() - readTo;
        int length = unread.length() <= PAGE || whole == 0 ? unread.length() : whole(unread, Math.min(whole, PAGE));
        readTo += Math.min(length, whole);
        readOfLine = length == unread.length() ? line.toString() : readOfLine;
        Page page = new Page(unread.substring(0, length), dropped, unread.length() - length);
        dropped = 0;
        return page;
    }

    /** Returns the last text, read or not. */
    String tail(int length) {
        String all = lines.substring(Math.max(0, lines.length() - length)) + line;
        return all.substring(whole(all, Math.max(0, all.length() - length)));
    }

    void clear() {
        lines.setLength(0);
        lines.trimToSize();
        line.setLength(0);
        readTo = 0;
        readOfLine = "";
    }

    private static int whole(CharSequence text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index + 1 : index;
    }
}
