package dev.gearloop.core.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.core.history.Delivery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final List<MessageView> EXAMPLE = List.of(
            message("request", MessageView.Kind.USER, 0),
            message("t1", MessageView.Kind.THINKING, 1),
            message("c1", MessageView.Kind.COMMENTARY, 2),
            message("interim", MessageView.Kind.REPLY, 3),
            message("t2", MessageView.Kind.THINKING, 4),
            message("report", MessageView.Kind.REPLY, 5),
            message("t3", MessageView.Kind.THINKING, 6),
            message("follow-up", MessageView.Kind.REPLY, 7));

    private static MessageView message(String id, MessageView.Kind kind, int second) {
        return new MessageView(
                id, kind, id, Instant.ofEpochSecond(second), second, 10, false, null, false, null, List.of());
    }

    @Test
    void patchesInAnyOrderRepeatedOrPartialNeverLoseOrDoubleAMessage() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            List<TurnView> patches = new ArrayList<>();
            for (MessageView whole : EXAMPLE) {
                MessageView early = new MessageView(
                        whole.id(),
                        whole.kind(),
                        "…",
                        whole.at(),
                        whole.position(),
                        random.nextInt(10),
                        true,
                        null,
                        false,
                        null,
                        List.of());
                patches.add(new TurnView("turn", 1, null, List.of(whole)));
                patches.add(new TurnView(
                        "turn",
                        1,
                        new TurnStatus(random.nextInt(10), Phase.WORKING, Delivery.SENT, List.of()),
                        List.of(early)));
                patches.add(new TurnView(
                        "turn",
                        1,
                        null,
                        EXAMPLE.stream().filter(any -> random.nextBoolean()).toList()));
            }
            patches.add(new TurnView("turn", 1, new TurnStatus(10, null, Delivery.SENT, List.of()), List.of()));
            Collections.shuffle(patches, random);
            Timeline timeline = new Timeline();
            patches.forEach(timeline::apply);
            TurnView turn = timeline.turn("turn").orElseThrow();
            assertThat(turn.messages()).isEqualTo(EXAMPLE);
            assertThat(turn.assistant()).contains("interim");
            assertThat(turn.phase()).isEmpty();
        }
    }
}
