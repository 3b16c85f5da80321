package dev.gearloop.core.conversation;

import dev.gearloop.host.Approver;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import tools.jackson.databind.JsonNode;

/** Questions for the user, from turns that wait for the answer. */
public final class Approvals implements Approver {
    /**
     * One call that waits.
     *
     * @param reason why a plugin wants a person to decide; it is empty if the tool itself does
     */
    public record Question(String id, String sessionId, String tool, JsonNode arguments, String reason) {}

    private final Map<Question, CompletableFuture<Boolean>> open = Collections.synchronizedMap(new LinkedHashMap<>());
    private volatile Runnable listener = () -> {};
    private volatile boolean nobodyLeft;

    /** Sets who hears that a question was opened or closed. */
    public void onChange(Runnable changed) {
        listener = changed;
    }

    @Override
    public boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments) {
        return approve(session, tool, arguments, "");
    }

    @Override
    public boolean approve(HostSession session, ToolDescriptor tool, JsonNode arguments, String reason) {
        Question question = new Question(UUID.randomUUID().toString(), session.id(), tool.name(), arguments, reason);
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        open.put(question, answer);
        try {
            listener.run();
            return !nobodyLeft && answer.get();
        } catch (InterruptedException | ExecutionException cancelled) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            open.remove(question);
            listener.run();
        }
    }

    public List<Question> questions() {
        return List.copyOf(open.keySet());
    }

    /** Returns whether the question was still open. */
    public boolean answer(Question question, boolean approved) {
        CompletableFuture<Boolean> answer = open.remove(question);
        return answer != null && answer.complete(approved);
    }

    public void denyFromNowOn() {
        nobodyLeft = true;
        questions().forEach(question -> answer(question, /* approved= */ false));
    }
}
