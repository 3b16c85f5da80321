package example.embed;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolDescriptor;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;
import tools.jackson.databind.json.JsonMapper;

/** One customer's conversation with a LangChain4j agent that has the plugins' tools and hooks. */
@NullMarked
public final class SupportAgent {
    interface Assistant {
        String chat(String message);
    }

    private final ChatMemory memory = MessageWindowChatMemory.withMaxMessages(20);
    private final HostSession session;
    private final Assistant assistant;

    public SupportAgent(Host host, ChatModel model, String customer) {
        session = host.session(UUID.randomUUID().toString())
                .confinedTo(customer)
                .history(this::isInWindow)
                .open();
        assistant = AiServices.builder(Assistant.class)
                .chatModel(model)
                .chatMemory(memory)
                .toolProvider(request -> tools())
                .build();
    }

    public String reply(String prompt) {
        String context = session.step(prompt).text();
        String reply = assistant.chat(prompt + "\n\n" + context);
        session.endTurn(prompt, reply);
        return reply;
    }

    private ToolProviderResult tools() {
        ToolProviderResult.Builder tools = ToolProviderResult.builder();
        for (ToolDescriptor tool : session.tools()) {
            tools.add(
                    specification(tool),
                    (call, memoryId) ->
                            session.call(call.name(), call.arguments()).text());
        }
        return tools.build();
    }

    private boolean isInWindow(String context) {
        return memory.messages().stream()
                .anyMatch(message ->
                        message instanceof UserMessage user && user.singleText().contains(context));
    }

    private static ToolSpecification specification(ToolDescriptor tool) {
        return ToolSpecification.fromJson(JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "name", tool.name(), "description", tool.description(), "parameters", tool.inputSchema())));
    }
}
