package dev.gearloop.host;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.ToolCall;
import java.util.function.Consumer;

/** Who calls a tool, and who hears of its progress. Immutable. */
public final class CallOptions {
    /** Hears of a tool's progress, on the tool's thread. See {@link ToolCall#progress}. */
    @FunctionalInterface
    public interface ProgressListener {
        void onProgress(long done, long total, String message);
    }

    private final boolean byUser;
    private final ProgressListener progress;
    private final Consumer<Attachment> attachments;

    private CallOptions(boolean byUser, ProgressListener progress, Consumer<Attachment> attachments) {
        this.byUser = byUser;
        this.progress = progress;
        this.attachments = attachments;
    }

    /** A model's call: it may need approval, and cannot reach tools that are for UIs only. */
    public static CallOptions byModel() {
        return new CallOptions(/* byUser= */ false, (done, total, message) -> {}, attachment -> {});
    }

    /** A call that a person made, which needs no approval. */
    public static CallOptions byUser() {
        return new CallOptions(/* byUser= */ true, (done, total, message) -> {}, attachment -> {});
    }

    public CallOptions onProgress(ProgressListener listener) {
        return new CallOptions(byUser, listener, attachments);
    }

    /**
     * Sets who gets the images and files of a successful result, on the caller's thread, just before the call returns.
     *
     * @since 0.2.0
     */
    public CallOptions onAttachment(Consumer<Attachment> listener) {
        return new CallOptions(byUser, progress, listener);
    }

    /**
     * See {@link #onAttachment}.
     *
     * @since 0.2.0
     */
    public Consumer<Attachment> attachments() {
        return attachments;
    }

    public boolean isByUser() {
        return byUser;
    }

    public ProgressListener progress() {
        return progress;
    }
}
