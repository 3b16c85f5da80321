package dev.gearloop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.view.TurnView;
import dev.gearloop.support.Json;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** A session as server-sent events, for other clients than the page. It begins with everything, so one that connects again has missed nothing. */
final class Events {
    private static final long POLL_MILLIS = 200;
    private static final long LISTING_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Api api;
    private final Conversation conversation;
    private final Map<String, Object> sent = new HashMap<>();
    private final Semaphore arrived = new Semaphore(0);
    // Merged as they come, so that a page that reads slowly costs no more memory than the conversation.
    private final Map<String, TurnView> unsent = new ConcurrentHashMap<>();

    Events(Api api, Conversation conversation) {
        this.api = api;
        this.conversation = conversation;
    }

    void stream(Request request) throws IOException {
        Consumer<TurnView> listener = patch -> {
            unsent.merge(patch.id(), patch, TurnView::merge);
            arrived.release();
        };
        conversation.start();
        api.harness().announceTaskNews(conversation);
        conversation.transcript().subscribe(listener).forEach(listener);
        try (Writer out = new OutputStreamWriter(request.begin(200, "text/event-stream"), UTF_8)) {
            out.write("retry: 1000\n\n");
            long revision = -1;
            long listedAt = System.nanoTime() - LISTING_NANOS;
            do {
                if (revision != api.harness().host().revision()) {
                    revision = api.harness().host().revision();
                    send(out, "catalog", api.catalog(conversation));
                }
                if (System.nanoTime() - listedAt >= LISTING_NANOS) {
                    listedAt = System.nanoTime();
                    conversation.transcript().refresh();
                    sendIfChanged(
                            out,
                            "sessions",
                            api.sessions().latest().stream()
                                    .map(SessionList.Line::id)
                                    .toList());
                    // Only a write tells that the page has gone.
                    out.write(":\n\n");
                }
                sendIfChanged(out, "questions", api.approvals().questions());
                List<ObjectNode> patches = unsent.keySet().stream()
                        .map(unsent::remove)
                        .map(TurnJson::of)
                        .toList();
                if (!patches.isEmpty()) {
                    send(out, "upsert-turn", patches);
                }
                out.flush();
            } while (awaitMore());
        } finally {
            conversation.transcript().unsubscribe(listener);
        }
    }

    private boolean awaitMore() {
        try {
            boolean unused = arrived.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS);
            arrived.drainPermits();
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void sendIfChanged(Writer out, String event, Object data) throws IOException {
        if (!data.equals(sent.put(event, data))) {
            send(out, event, data);
        }
    }

    private static void send(Writer out, String event, Object data) throws IOException {
        out.write("event: " + event + "\ndata: " + Json.MAPPER.writeValueAsString(data) + "\n\n");
    }
}
