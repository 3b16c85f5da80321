package example.embed;

import dev.gearloop.host.Host;
import dev.gearloop.langchain4j.Gearloop;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import java.nio.file.Path;
import org.jspecify.annotations.NullMarked;

/** A LangChain4j agent for many customers, with the plugins' tools and hooks, and scheduled tasks. */
@NullMarked
public final class SupportAgent implements AutoCloseable {
    interface Assistant extends ChatMemoryAccess {
        String chat(@MemoryId String conversation, @UserMessage String message, InvocationParameters parameters);
    }

    private final Gearloop gearloop;
    private final Assistant assistant;

    public SupportAgent(Path home, Path plugins, ChatModel model) {
        AiServices<Assistant> services = AiServices.builder(Assistant.class)
                .chatModel(model)
                .chatMemoryProvider(conversation -> MessageWindowChatMemory.withMaxMessages(20));
        gearloop = Gearloop.builder(Host.builder().home(home).pluginsFolder(plugins))
                .model(model)
                .tasks(run -> assistant().chat(run.sessionId(), run.prompt(), Gearloop.scheduled(run)))
                .onRelease(conversation -> assistant().evictChatMemory(conversation))
                .build();
        assistant = gearloop.addTo(services).build();
        gearloop.startTasks();
    }

    public String reply(String customer, String conversation, String message) {
        return assistant.chat(conversation, message, Gearloop.customer(customer));
    }

    @Override
    public void close() {
        gearloop.close();
    }

    private Assistant assistant() {
        return assistant;
    }
}
