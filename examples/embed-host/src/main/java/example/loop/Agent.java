package example.loop;

import dev.gearloop.api.Step;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.scheduler.TaskRun;
import dev.gearloop.scheduler.TaskScheduler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;

/** A harness with a loop of its own, and no framework. */
@NullMarked
public final class Agent implements AutoCloseable {
    /** Answers with a tool's call, or with a reply if {@code tool} is empty. */
    public interface Model {
        record Answer(String tool, String text) {}

        Answer answer(List<String> history, List<ToolDescriptor> tools);
    }

    private final Model model;
    private final TaskScheduler scheduler;
    private final Host host;

    public Agent(Path home, Path plugins, Model model) {
        this.model = model;
        Host.Builder builder = Host.builder().home(home).pluginsFolder(plugins);
        scheduler = TaskScheduler.create(builder, this::runTask);
        host = scheduler.host();
        scheduler.start();
    }

    /** Answers a customer's question, in a conversation of one turn. */
    public String reply(String customer, String prompt) {
        HostSession session = host.session(UUID.randomUUID().toString())
                .confinedTo(customer)
                .acceptingDeliveries()
                .open();
        String reply = loop(session, prompt, session.step(prompt).text());
        session.endTurn(prompt, reply);
        session.end();
        return reply;
    }

    private String runTask(TaskRun run) {
        HostSession session = run.session().open();
        return loop(
                session,
                run.prompt(),
                session.step(Step.Cause.SCHEDULED, run.prompt()).text());
    }

    private String loop(HostSession session, String prompt, String context) {
        List<String> history = new ArrayList<>(List.of(prompt, context));
        Model.Answer answer = model.answer(history, session.tools());
        while (!answer.tool().isEmpty()) {
            history.add(session.call(answer.tool(), answer.text()).text());
            history.add(session.stepWithoutPrompt(Step.Cause.CONTINUATION).text());
            answer = model.answer(history, session.tools());
        }
        return answer.text();
    }

    @Override
    public void close() {
        scheduler.close();
    }
}
