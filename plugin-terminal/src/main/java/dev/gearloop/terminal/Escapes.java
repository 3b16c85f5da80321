package dev.gearloop.terminal;

/** Plays a terminal's control codes onto an {@link Output}, so that only text is left. A code may span two reads. */
final class Escapes {
    private static final char ESCAPE = 27;
    private static final char BELL = 7;
    private static final int MAX_STRING = 100_000;

    private enum Mode {
        TEXT,
        ESCAPE,
        SEQUENCE,
        STRING
    }

    private final Output output;
    private Mode mode = Mode.TEXT;
    private int number;

    Escapes(Output output) {
        this.output = output;
    }

    void accept(char character) {
        if (character == ESCAPE) {
            mode = Mode.ESCAPE;
            number = 0;
            return;
        }
        switch (mode) {
            case TEXT -> text(character);
            case ESCAPE -> mode = afterEscape(character);
            case SEQUENCE -> sequence(character);
            // A stray start of a title must not swallow all that follows.
            case STRING ->
                mode = character == BELL || character == '\n' || ++number > MAX_STRING ? Mode.TEXT : Mode.STRING;
        }
    }

    private void text(char character) {
        switch (character) {
            case '\n' -> output.endLine("\n");
            case '\r' -> output.moveTo(0);
            case '\b' -> output.moveBy(-1);
            default -> {
                if (character == '\t' || !Character.isISOControl(character)) {
                    output.put(character);
                }
            }
        }
    }

    private static Mode afterEscape(char character) {
        return switch (character) {
            case '[' -> Mode.SEQUENCE;
            case ']', 'P', 'X', '^', '_' -> Mode.STRING;
            default -> character >= ' ' && character <= '/' ? Mode.ESCAPE : Mode.TEXT;
        };
    }

    private void sequence(char character) {
        if (character >= '0' && character <= '9') {
            number = Math.min(Output.PAGE, number * 10 + character - '0');
        } else if (character < ' ' || character >= '@') {
            mode = Mode.TEXT;
            int count = Math.max(1, number);
            switch (character) {
                case 'A', 'F' -> {
                    output.moveUp(count);
                    output.moveTo(0);
                }
                case 'C' -> output.moveBy(count);
                case 'D' -> output.moveBy(-count);
                case 'G' -> output.moveTo(count - 1);
                case 'J', 'K' -> output.erase(character == 'K' && number > 0);
                default -> {}
            }
        }
    }
}
