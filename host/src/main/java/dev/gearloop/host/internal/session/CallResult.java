package dev.gearloop.host.internal.session;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.ToolOutcome;
import dev.gearloop.host.ToolResult;
import dev.gearloop.host.internal.invocation.Events;
import java.util.List;

/** An outcome before it is known whether anybody wants it as a {@link ToolOutcome}, which copies its trees. */
record CallResult(ToolResult result, List<Attachment> attachments) {
    static CallResult failure(String code, String message) {
        return new CallResult(new ToolResult.Failure(code, message), List.of());
    }

    static CallResult of(ToolOutcome outcome) {
        return outcome.errorCode()
                .map(code -> failure(code, outcome.text()))
                .orElseGet(() -> new CallResult(
                        new ToolResult.Success(outcome.value(), outcome.text(), outcome.presentation()),
                        outcome.attachments()));
    }

    ToolOutcome toOutcome() {
        if (result instanceof ToolResult.Success success) {
            return ToolOutcome.success(success.value(), success.text())
                    .withPresentation(success.meta())
                    .withAttachments(attachments);
        }
        ToolResult.Failure failure = (ToolResult.Failure) result;
        return ToolOutcome.failure(failure.code(), failure.message());
    }

    String code() {
        return result instanceof ToolResult.Failure failure ? failure.code() : Events.OK;
    }
}
