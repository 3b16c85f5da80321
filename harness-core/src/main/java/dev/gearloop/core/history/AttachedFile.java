package dev.gearloop.core.history;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.gearloop.api.Attachment;
import java.util.Base64;

/** An attachment as it is saved and sent. */
public record AttachedFile(String name, String mediaType, String base64) {
    public static AttachedFile of(Attachment attachment) {
        return new AttachedFile(
                attachment.name(), attachment.mediaType(), Base64.getEncoder().encodeToString(attachment.content()));
    }

    public Attachment toAttachment() {
        return Attachment.of(name, mediaType, Base64.getDecoder().decode(base64));
    }

    /** Returns whether it is an image of a kind that models and browsers show. */
    @JsonIgnore
    public boolean isImage() {
        return mediaType.matches("image/(png|jpeg|gif|webp)");
    }

    @JsonIgnore
    public boolean isPdf() {
        return mediaType.equals("application/pdf");
    }
}
