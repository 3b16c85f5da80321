package dev.gearloop.memory.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Card;
import dev.gearloop.api.Tool;
import dev.gearloop.memory.entry.StoredEntry;
import dev.gearloop.memory.erase.Eraser;
import dev.gearloop.memory.erase.plan.ErasurePlan;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** {@code memory_erase}. */
public final class EraseTool {
    private static final int MAX_LISTED = 200;

    private final Handlers handlers;
    private final Eraser eraser;

    public EraseTool(Handlers handlers, Eraser eraser) {
        this.handlers = handlers;
        this.eraser = eraser;
    }

    record Input(
            @JsonPropertyDescription("The entry to erase") @Nullable
            String id,

            @JsonPropertyDescription("In place of id: the key of a workspace, to erase all that is synced of it")
            @Nullable
            String workspace,

            @JsonPropertyDescription("With workspace: each machine keeps what it has, in its local store")
            @JsonProperty(value = "keep_local", defaultValue = "false")
            boolean keepLocal,

            @JsonPropertyDescription("Erase. Without it, you only see what would go")
            @JsonProperty(defaultValue = "false")
            boolean confirm) {
        Input {
            if ((id == null) == (workspace == null)) {
                throw new IllegalArgumentException("give either id or workspace");
            }
            if (keepLocal && workspace == null) {
                throw new IllegalArgumentException("keep_local goes with workspace");
            }
        }
    }

    /**
     * What goes, or went. Once it has gone, only its ids are listed, so that the result does not bring the text back.
     *
     * @param files how many files of other plugins, such as backups of tasks
     * @param similar the ids of facts that stay, and may give the text away
     */
    record Output(
            boolean erased,
            int count,
            int files,
            List<String> ids,
            List<EntryView> entries,
            List<String> similar,
            List<String> outOfReach) {}

    public Tool<?, ?> tool() {
        return Tool.builder("memory_erase", Input.class, Output.class)
                .description(
                        "Erases an entry for good, with its other versions and the episodes that repeat it, also from git's history and the remote. Without confirm it shows what would go.")
                .uiOnly()
                .destructive()
                .openWorld()
                .timeLimit(Duration.ofMinutes(30))
                .handler(handlers.writing(this::run))
                .render((input, output) ->
                        summary(input, output) + EntryView.lines("\n", output.entries()) + "\n" + remainder(output))
                .presentationMeta(EraseTool::card)
                .build();
    }

    private Output run(Input input, Caller caller) throws IOException {
        Access access = caller.access();
        ErasurePlan plan = input.id() != null
                ? eraser.plan(access, input.id())
                : eraser.planWorkspace(access, requireNonNull(input.workspace()), input.keepLocal());
        List<StoredEntry> listed = plan.entries().stream()
                .filter(stored -> access.reaches(stored.partition()))
                .limit(MAX_LISTED)
                .toList();
        List<String> ids = listed.stream().map(StoredEntry::id).toList();
        List<String> similar = plan.similar().stream()
                .filter(stored -> access.reaches(stored.partition()))
                .map(StoredEntry::id)
                .toList();
        int count = plan.entries().size();
        if (!input.confirm()) {
            return new Output(
                    /* erased= */ false,
                    count,
                    plan.otherFiles(),
                    ids,
                    EntryView.of(listed, handlers.zone()),
                    similar,
                    eraser.outOfReach(plan));
        }

        AtomicInteger stages = new AtomicInteger();
        List<String> outOfReach =
                eraser.erase(access, plan, stage -> caller.call().progress(stages.incrementAndGet(), 0, stage));
        return new Output(/* erased= */ true, count, plan.otherFiles(), ids, List.of(), similar, outOfReach);
    }

    private static String summary(Input input, Output output) {
        String count = Texts.count(output.count(), "entry", "entries")
                + (output.files() == 0 ? "" : " and " + Texts.count(output.files(), "task's backup", "tasks' backups"));
        String except = input.keepLocal() ? ", except that each machine keeps what it has in its local store" : "";
        if (output.erased()) {
            return "Erased " + count + " for good" + except + ".";
        }
        int unlisted = output.count() - output.entries().size();
        return "Nothing is erased yet. With confirm=true, " + count + " would go for good, on every machine" + except
                + (unlisted == 0
                        ? ":"
                        : ". Not listed are " + unlisted + ", which are in local workspaces or past the first "
                                + MAX_LISTED + ":");
    }

    private static String remainder(Output output) {
        String similar = output.similar().isEmpty()
                ? ""
                : "These facts are related, and stay unless you erase them too: " + String.join(", ", output.similar())
                        + ".\n";
        return similar + "Erasing cannot reach:" + Bullets.of(output.outOfReach());
    }

    private static Card card(Input input, Output output) {
        Card card = Card.titled("Erase").text(summary(input, output));
        card = card.list(EntryView.items(output.entries())).text(remainder(output));
        if (output.erased()) {
            return card;
        }
        Card.Action confirm = Card.Action.of("Erase for good", "memory_erase")
                .with("confirm", true)
                .confirming("Erase for good? This cannot be undone.");
        return card.action(
                input.id() != null
                        ? confirm.with("id", input.id())
                        : confirm.with("workspace", requireNonNull(input.workspace()))
                                .with("keep_local", input.keepLocal()));
    }
}
