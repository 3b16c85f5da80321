package dev.gearloop.api;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * An image or a file in a tool's result. Immutable.
 *
 * @since 0.2.0
 */
public final class Attachment {
    private static final Pattern MEDIA_TYPE = Pattern.compile("[a-z0-9][a-z0-9.+_-]{0,99}/[a-z0-9][a-z0-9.+_-]{0,99}");
    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}/\\\\]{1,200}");

    private final String name;
    private final String mediaType;
    private final byte[] content;

    private Attachment(String name, String mediaType, byte[] content) {
        this.name = name;
        this.mediaType = mediaType;
        this.content = content;
    }

    /**
     * Describes a file.
     *
     * @param name without a folder, such as {@code chart.png}
     * @param mediaType such as {@code image/png}; any parameters are dropped, and text is taken for UTF-8
     */
    public static Attachment of(String name, String mediaType, byte[] content) {
        String type = mediaType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
        if (!NAME.matcher(name).matches() || !MEDIA_TYPE.matcher(type).matches()) {
            throw new IllegalArgumentException(
                    "An attachment needs a file name without a folder, and a media type like image/png");
        }
        return new Attachment(name, type, content.clone());
    }

    public String name() {
        return name;
    }

    public String mediaType() {
        return mediaType;
    }

    /** Returns a copy of the bytes. */
    public byte[] content() {
        return content.clone();
    }

    public int size() {
        return content.length;
    }

    /** Returns whether the media type is one of text. */
    public boolean isText() {
        return mediaType.startsWith("text/") || mediaType.matches(".*[/+](json|xml|yaml)");
    }

    @Override
    public String toString() {
        return name + " (" + mediaType + ", " + content.length + " bytes)";
    }
}
