package dev.gearloop.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.ModelService;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.Host;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.adapter.DeadDatabase;
import dev.gearloop.host.adapter.ProbePlugin;
import dev.gearloop.scheduler.TaskDelivery;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import reactor.core.publisher.Flux;

class GearloopAutoConfigurationTest {
    /** For a prompt "call TOOL ARGUMENTS" it makes that call first. */
    private static final class ScriptedModel implements ChatModel {
        final List<Prompt> requests = new CopyOnWriteArrayList<>();

        @Override
        public ChatOptions getOptions() {
            return ToolCallingChatOptions.builder().build();
        }

        @Override
        public ChatResponse call(Prompt prompt) {
            requests.add(prompt);
            List<Message> messages = prompt.getInstructions();
            String[] words =
                    messages.get(messages.size() - 1).getText().split("\n")[0].split(" ", 3);
            return response(
                    words[0].equals("call")
                            ? AssistantMessage.builder()
                                    .toolCalls(
                                            List.of(new AssistantMessage.ToolCall("1", "function", words[1], words[2])))
                                    .build()
                            : new AssistantMessage("Done"));
        }

        @Override
        public Flux<ChatResponse> stream(Prompt prompt) {
            ChatResponse whole = call(prompt);
            return whole.hasToolCalls()
                    ? Flux.just(whole)
                    : Flux.just("Do", "ne").map(text -> response(new AssistantMessage(text)));
        }

        private static ChatResponse response(AssistantMessage message) {
            return new ChatResponse(List.of(new Generation(message)));
        }
    }

    public record Rule(String tool, boolean allowed) {}

    public record ShopSettings(int openingHour, List<Rule> rules) {}

    private static final Consumer<ChatClient.AdvisorSpec> ACME = Gearloop.request("one", "acme");

    private final ProbePlugin probe = new ProbePlugin();
    private final ScriptedModel model = new ScriptedModel();
    private final ChatMemory memory =
            MessageWindowChatMemory.builder().maxMessages(4).build();
    private volatile Instant now = Instant.parse("2027-01-04T08:00:00Z");
    private ApplicationContextRunner application;

    @TempDir
    Path home;

    @BeforeEach
    void describe() {
        application = new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(GearloopAutoConfiguration.class))
                .withPropertyValues("gearloop.home=" + home)
                .withBean(ProbePlugin.class, () -> probe)
                .withBean(ChatModel.class, () -> model)
                .withBean(
                        HostCustomizer.class,
                        () -> host ->
                                host.environment(Map.of()).clock(((InstantSource) () -> now).withZone(ZoneOffset.UTC)));
    }

    private ChatClient chat(ApplicationContext context) {
        return ChatClient.builder(model)
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
                .defaultAdvisors(context.getBean(Gearloop.class).advisors())
                .build();
    }

    private String say(ApplicationContext context, String message) {
        return chat(context).prompt(message).advisors(ACME).call().content();
    }

    private String lastRequest() {
        return model.requests.get(model.requests.size() - 1).getInstructions().toString();
    }

    @Test
    void hooksRunAroundEveryModelRequestAndTheToolRunsAsTheCustomer() {
        application.run(context -> {
            assertThat(say(context, "call whose {}")).isEqualTo("Done");

            assertThat(probe.seen).containsExactly("PROMPT", "CONTINUATION", "PERSON [call whose {}, Done]");
            assertThat(lastRequest()).contains(ProbePlugin.CONTEXT, "of acme", "A tool has run");
        });
    }

    @Test
    void streamedTurnHasEndedWhenItsStreamDoes() {
        application.run(context -> {
            assertThat(chat(context).prompt("call whose {}").advisors(ACME).stream()
                            .content()
                            .collectList()
                            .block())
                    .containsExactly("Do", "ne");

            assertThat(probe.seen).containsExactly("PROMPT", "CONTINUATION", "PERSON [call whose {}, Done]");
        });
    }

    @Test
    void cancelledStreamEndsItsTurn() {
        application.run(context -> {
            chat(context).prompt("Hello").advisors(ACME).stream().content().blockFirst();

            await().untilAsserted(() -> assertThat(probe.seen).last().asString().startsWith("PERSON [Hello, Do"));
        });
    }

    @Test
    void everyRequestHasTheContextOnceWhileTheWindowMoves() {
        application.run(context -> IntStream.range(0, 10).forEach(turn -> say(context, "Message " + turn)));

        assertThat(model.requests)
                .hasSize(10)
                .allSatisfy(request -> assertThat(request.getContents()).containsOnlyOnce(ProbePlugin.CONTEXT));
        assertThat(memory.get("one").toString()).doesNotContain(ProbePlugin.CONTEXT, "Message 0");
    }

    @Test
    void requestWithoutACustomerIsRefusedBeforeItIsStored() {
        application.run(context -> assertThatThrownBy(() -> chat(context)
                        .prompt("Hello")
                        .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, "one"))
                        .call()
                        .content())
                .hasMessageContaining("names no customer"));

        assertThat(memory.get("one")).isEmpty();
    }

    @Test
    void serviceThatDoesNotConfineNeedsNoCustomer() {
        application
                .withPropertyValues("gearloop.confine=false")
                .run(context -> chat(context)
                        .prompt("call whose {}")
                        .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, "one"))
                        .call()
                        .content());

        assertThat(lastRequest()).contains("of nobody");
    }

    @Test
    void deliveryBeanGetsTheDueTasks() {
        AtomicReference<ApplicationContext> running = new AtomicReference<>();
        TaskDelivery delivery = run -> chat(running.get())
                .prompt(run.prompt())
                .advisors(Gearloop.scheduled(run))
                .call()
                .content();
        application.withBean(TaskDelivery.class, () -> delivery).run(context -> {
            running.set(context);
            say(context, "call schedule_create {\"title\":\"Soon\",\"prompt\":\"Look\",\"after_seconds\":60}");

            now = now.plusSeconds(60);

            await().untilAsserted(() -> assertThat(probe.seen).endsWith("SCHEDULED", "SCHEDULE [Look, Done]"));
        });
    }

    @Test
    void nestedPropertiesBecomeAPluginsSettings() {
        AtomicReference<ShopSettings> given = new AtomicReference<>();
        PluginFactory shop = new PluginFactory() {
            @Override
            public String id() {
                return "shop";
            }

            @Override
            public Optional<Class<? extends Record>> settingsType() {
                return Optional.of(ShopSettings.class);
            }

            @Override
            public Plugin create(PluginContext context) {
                given.set(context.settings(ShopSettings.class));
                return new Plugin() {};
            }
        };

        application
                .withBean("shop", PluginFactory.class, () -> shop)
                .withPropertyValues(
                        "gearloop.settings.shop.opening-hour=9",
                        "gearloop.settings.shop.rules[0].tool=refund",
                        "gearloop.settings.shop.rules[0].allowed=true")
                .run(context -> assertThat(given).hasValue(new ShopSettings(9, List.of(new Rule("refund", true)))));
    }

    @Test
    void duringAnOutageAMessageNeverEntersAHistoryWhoseOwnerIsUnknown() throws IOException {
        memory.add("one", new UserMessage("Their words"));

        application
                .withBean(ChatMemory.class, () -> memory)
                .withPropertyValues("gearloop.settings.host.database=" + DeadDatabase.address())
                .run(context -> {
                    assertThatThrownBy(() -> say(context, "My words")).isInstanceOf(RefusedRequestException.class);
                    assertThat(memory.get("one")).map(Message::getText).containsExactly("Their words");
                });
    }

    @Test
    void duringAnOutageANewConversationKeepsItsHistoryOutOfTheChatMemory() throws IOException {
        application
                .withBean(ChatMemory.class, () -> memory)
                .withPropertyValues("gearloop.settings.host.database=" + DeadDatabase.address())
                .run(context -> {
                    say(context, "My name is Ada");
                    chat(context).prompt("Hello again").advisors(ACME).stream()
                            .content()
                            .blockLast();

                    assertThat(lastRequest()).containsSubsequence("My name is Ada", "Done", "Hello again");
                    assertThat(memory.get("one")).isEmpty();
                });
    }

    @Test
    void healthIsDownWhileAJarDoesNotLoad() throws IOException {
        application.run(context -> assertThat(
                        context.getBean(HealthIndicator.class).health().getStatus())
                .hasToString("UP"));
        Files.writeString(Files.createDirectories(home.resolve("plugins")).resolve("broken.jar"), "no jar");

        application.run(context -> assertThat(
                        context.getBean(HealthIndicator.class).health().toString())
                .contains("DOWN", "broken.jar"));
    }

    @Test
    void callsAndConversationsAreMeasured() {
        MeterRegistry meters = new SimpleMeterRegistry();
        application.run(context -> {
            context.getBean(MeterBinder.class).bindTo(meters);

            say(context, "call whose {}");

            assertThat(meters.get("gearloop.calls")
                            .tags("name", "whose", "outcome", "ok")
                            .timer()
                            .count())
                    .isEqualTo(1);
            assertThat(meters.get("gearloop.conversations").gauge().value()).isEqualTo(1);
        });
    }

    @Test
    void startsWithoutActuatorAndMicrometer() {
        application
                .withClassLoader(new FilteredClassLoader(HealthIndicator.class, MeterBinder.class))
                .run(context ->
                        assertThat(context).hasSingleBean(Gearloop.class).doesNotHaveBean("gearloopMetrics"));
    }

    @Test
    void pluginsCanAskTheApplicationsModel() {
        application.run(context -> assertThat(
                        probe.context.service(ModelService.class).orElseThrow().complete("chat", "Be brief", "Hello"))
                .isEqualTo("Done"));
    }

    @Test
    void releasedConversationIsAnnounced() {
        List<Object> events = new CopyOnWriteArrayList<>();
        application.run(context -> {
            context.addApplicationListener(ApplicationListener.forPayload(events::add));
            say(context, "Hello");

            context.getBean(Gearloop.class).end("one");

            assertThat(events).containsExactly(new ConversationReleased("one"));
        });
    }

    @Test
    void hostClosesWithTheContext() {
        AtomicReference<Host> host = new AtomicReference<>();
        application.run(context -> {
            host.set(context.getBean(Host.class));
            say(context, "Hello");
        });

        assertThat(probe.seen).endsWith("end of one");
        assertThat(host.get().plugins()).isEmpty();
    }
}
