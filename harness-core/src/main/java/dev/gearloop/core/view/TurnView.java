package dev.gearloop.core.view;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A turn, or as a patch any part of one. Merging is the same in any order, and however often it is done. */
public record TurnView(String id, long position, @Nullable TurnStatus status, List<MessageView> messages) {
    private static final Comparator<MessageView> BY_TIME =
            Comparator.comparing(MessageView::at).thenComparingLong(MessageView::position);

    public TurnView {
        Optional<MessageView> latestReply = replies(messages).max(BY_TIME);
        messages = messages.stream()
                .sorted(Comparator.<MessageView>comparingInt(message -> rank(message, latestReply))
                        .thenComparing(BY_TIME))
                .toList();
    }

    public TurnView merge(TurnView patch) {
        Map<String, MessageView> merged = new HashMap<>();
        Stream.concat(messages.stream(), patch.messages.stream())
                .forEach(message -> merged.merge(
                        message.id(), message, BinaryOperator.maxBy(Comparator.comparingLong(MessageView::revision))));
        boolean patchIsLater = status == null || (patch.status != null && patch.status.revision() > status.revision());
        return new TurnView(id, position, patchIsLater ? patch.status : status, List.copyOf(merged.values()));
    }

    /** Returns the patch with what is later than a revision, if anything is. */
    public Optional<TurnView> after(long seen) {
        return revision() <= seen
                ? Optional.empty()
                : Optional.of(new TurnView(
                        id,
                        position,
                        status,
                        messages.stream()
                                .filter(message -> message.revision() > seen)
                                .toList()));
    }

    /** Returns the revision of its latest part. */
    public long revision() {
        return Math.max(
                status == null ? 0 : status.revision(),
                messages.stream().mapToLong(MessageView::revision).max().orElse(0));
    }

    public Optional<Phase> phase() {
        return Optional.ofNullable(status).map(TurnStatus::phase);
    }

    public List<String> replies() {
        return replies(messages).map(MessageView::text).toList();
    }

    /** Returns the first reply. */
    @JsonProperty
    public Optional<String> assistant() {
        return replies().stream().findFirst();
    }

    private static Stream<MessageView> replies(List<MessageView> messages) {
        return messages.stream().filter(message -> message.kind() == MessageView.Kind.REPLY);
    }

    private static int rank(MessageView message, Optional<MessageView> latestReply) {
        return switch (message.kind()) {
            case SYSTEM -> 0;
            case USER, SCHEDULED -> 1;
            case NOTICE -> 4;
            default -> latestReply.filter(message::equals).isPresent() ? 3 : 2;
        };
    }
}
