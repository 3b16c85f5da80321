package dev.gearloop.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.gearloop.api.Cadence;
import dev.gearloop.api.Database;
import dev.gearloop.api.HealthCheck;
import dev.gearloop.api.PathLock;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.Turn;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.RefusedRequestException;
import dev.gearloop.host.adapter.Conversations;
import dev.gearloop.host.adapter.MessageFormat;
import dev.gearloop.host.adapter.NoHistory;
import dev.gearloop.host.adapter.OpenTurn;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;

class PostgresStateIT extends Replicas {
    private static final class Probe implements PluginFactory, Plugin {
        PluginContext context;
        Host host;

        @Override
        public String id() {
            return "probe";
        }

        @Override
        public Plugin create(PluginContext given) {
            context = given;
            return this;
        }

        @Override
        public StepResult onStep(Step step) {
            return StepResult.of("hours", "Opens at nine\0");
        }

        String step(String sessionId, String customer) {
            return host.session(sessionId)
                    .confinedTo(customer)
                    .open()
                    .step("Hello")
                    .text();
        }
    }

    private Probe start(Host.Builder builder) {
        Probe probe = new Probe();
        probe.host = builder.plugin(probe).build();
        started.add(probe.host);
        return probe;
    }

    private Probe start(String name) {
        return start(replica(name));
    }

    @Test
    void replicasThatStartTogetherMigrateOnce() throws Exception {
        CyclicBarrier together = new CyclicBarrier(4);
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Future<Integer>> inserts = threads.invokeAll(IntStream.range(0, 4)
                .<Callable<Integer>>mapToObj(number -> () -> {
                    together.await();
                    return start("replica" + number)
                            .context
                            .database()
                            .orElseThrow()
                            .withMigrations(List.of("create table gearloop.probes (number int)"))
                            .run(connection ->
                                    Sql.update(connection, "insert into gearloop.probes values (?)", number));
                })
                .toList());
        threads.shutdown();

        for (Future<Integer> insert : inserts) {
            assertThat(insert.get()).isEqualTo(1);
        }
        assertThat(SERVER.column("select version from gearloop.host_migrations where type = 'JDBC'"))
                .containsExactly("1");
        assertThat(problems).isEmpty();
    }

    @Test
    void laterScriptOfAPluginIsAppliedAndThenAnOlderPluginIsRefused() throws Exception {
        Database database = start("one").context.database().orElseThrow();
        String first = "create table gearloop.probes (number int)";
        Database.Work<Integer> insert = connection -> Sql.update(connection, "insert into gearloop.probes values (1)");
        database.withMigrations(List.of(first)).run(insert);

        database.withMigrations(List.of(first, "alter table gearloop.probes add name text default 'new'"))
                .run(insert);

        assertThat(SERVER.column("select name from gearloop.probes")).containsExactly("new", "new");
        assertThatThrownBy(() -> database.withMigrations(List.of(first)).run(insert))
                .hasMessageContaining("newer release");
    }

    @Test
    void newerSchemaIsRefusedAtTheStart() throws Exception {
        start("one");
        SERVER.execute("update gearloop.host_migrations set version = '99' where version = '1'");

        assertThatThrownBy(() -> start("two")).isInstanceOf(HostException.class).hasMessageContaining("version 99");
    }

    @Test
    void wrongPasswordIsRefusedWithoutTheAddress() {
        assertThatThrownBy(() -> start(replica("one").setting("host.database", SERVER.address() + "-wrong")))
                .hasMessageContaining("refuses the login")
                .satisfies(failure -> assertThat(Throwables.getStackTrace(failure))
                        .doesNotContain("127.0.0.1", PostgresServer.PASSWORD));
    }

    @Test
    void lockIsHeldAcrossReplicasAndIsReentrant() throws Exception {
        PluginContext one = start("one").context;
        PluginContext two = start("two").context;
        CompletableFuture<Void> waiter;
        try (PathLock held = one.lock(one.dataFolder().resolve("work"))) {
            one.lock(one.dataFolder().resolve("work")).close();
            waiter = CompletableFuture.runAsync(() -> {
                try {
                    two.lock(two.dataFolder().resolve("work")).close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            await().until(() -> !SERVER.column("select pid from pg_locks where locktype = 'advisory' and not granted")
                    .isEmpty());
            two.lockOnThisMachine(two.dataFolder().resolve("other")).close();
            assertThat(waiter).isNotDone();
        }
        waiter.get(10, TimeUnit.SECONDS);
    }

    @Test
    void oneReplicaWinsACadence() throws Exception {
        Cadence one = start("one").context.cadence("daily", Duration.ofDays(1));
        Cadence two = start("two").context.cadence("daily", Duration.ofDays(1));

        assertThat(List.of(one.claim(), two.claim(), one.claim())).containsExactly(true, false, false);
        assertThat(two.lastClaimed()).isPresent();
    }

    @Test
    void nextTurnOnAnotherReplicaIsNotGivenTheSameContext() throws IOException {
        Probe one = start("one");
        Probe two = start("two");

        assertThat(one.step("chat\0'", "acme\0")).isEqualTo("Opens at nine\0");

        assertThat(two.step("chat\0'", "acme\0")).isEmpty();
        assertThat(two.context.provenanceOf("chat\0'")).singleElement().matches(Provenance::isConfined);
    }

    @Test
    void sessionThatMustStayOnItsMachineLeavesNoRow() throws Exception {
        Probe one = start("one");

        one.host
                .session("private-chat")
                .workspace("employer")
                .restrictedTo(Retention.LOCAL)
                .open()
                .step("Hello");

        assertThat(SERVER.everything()).doesNotContain("private-chat", "employer", "Opens");
        assertThat(one.context.provenanceOf("private-chat")).hasSize(1);
    }

    @Test
    void erasedItemLeavesEverySessionsRecord() throws Exception {
        start("one").step("chat", "acme");

        start("two").context.eraseDelivered(item -> item.text().startsWith("Opens"));

        assertThat(SERVER.everything()).contains("(erased)").doesNotContain("Opens");
    }

    @Test
    void erasedCustomerLeavesNoRow() throws Exception {
        start("one").step("their-chat", "acme");

        start("two").host.erase("acme");

        assertThat(SERVER.everything()).doesNotContain("acme", "their-chat", "Opens");
    }

    @Test
    void replicaThatStartsDuringAnOutageStepsAndRecovers() throws Exception {
        SERVER.crash();
        Probe one = start("one");

        assertThat(one.step("chat", "acme")).contains("Opens");
        assertThat(problems)
                .singleElement()
                .asString()
                .contains("cannot be reached")
                .doesNotContain("127.0.0.1");
        assertThat(one.host.checkHealth())
                .extracting(HealthFinding::severity)
                .containsExactly(HealthCheck.Severity.FAILURE);

        SERVER.start();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> one.host.checkHealth().get(0).severity() == HealthCheck.Severity.OK);
        one.step("chat", "acme");
        assertThat(SERVER.everything()).contains("acme");
    }

    @Test
    void embeddersPoolIsUsedAsItIsAndStaysOpen() throws Exception {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(SERVER.address());
            pool.setAutoCommit(false);
            pool.setMaximumPoolSize(4);
            Probe own = start(replica("own").environment(Map.of()).dataSource(pool));

            own.step("chat", "acme");
            own.host.close();

            assertThat(start("two").step("chat", "acme")).isEmpty();
            assertThat(pool.isClosed()).isFalse();
        }
    }

    @Test
    void librariesAreNotToldTheAddress() throws Exception {
        DataSource source = DatabaseAddress.parse(SERVER.address());
        try (Connection connection = source.getConnection()) {
            assertThat(connection.getMetaData().getURL()).doesNotContain("127.0.0.1");
        }
        SERVER.crash();

        assertThatThrownBy(source::getConnection)
                .hasMessage("The database cannot be reached")
                .hasNoCause();
    }

    @Test
    void duringAnOutageOnlyAConversationWithoutAHistoryBegins() throws Exception {
        MessageFormat<String> plain = new MessageFormat<>() {
            @Override
            public Optional<String> userText(String message) {
                return Optional.of(message);
            }

            @Override
            public String withText(String userMessage, String text) {
                return userMessage;
            }

            @Override
            public String userMessage(String text) {
                return text;
            }

            @Override
            public boolean isSystem(String message) {
                return false;
            }
        };
        try (Conversations conversations = new Conversations(
                start("one").host, new Conversations.Options(true, false, Duration.ofHours(1), id -> {}))) {
            SERVER.crash();

            OpenTurn fresh = conversations.of("new", "acme", NoHistory::new).turn(1, "Hello", Turn.Speaker.USER);
            OpenTurn resumed = conversations.of("old", "acme", NoHistory::new).turn(2, "Hello", Turn.Speaker.USER);

            assertThat(fresh.beforeRequest(List.of("Hello"), plain)).containsExactly("Hello");
            assertThatThrownBy(() -> resumed.beforeRequest(List.of("Somebody's secret", "Hello"), plain))
                    .isInstanceOf(RefusedRequestException.class);
        }
    }

    @Test
    void openSessionForgetsContextThatAnotherReplicaHasErased() {
        HostSession session =
                start("one").host.session("chat").confinedTo("acme").open();
        session.step("Hello");

        start("two").host.erase("acme");

        assertThat(session.step("Hello").text()).contains("Opens");
    }
}
