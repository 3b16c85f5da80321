package dev.gearloop.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.postgres.PostgresServer;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Memory on replicas that have no disk in common. The fixture's own machine stays on files. */
@Tag("postgres")
class DatabaseStorageIT extends MemoryFixture {
    private static final String WORD = "zebra7741quartz";

    @RegisterExtension
    static final PostgresServer SERVER = new PostgresServer();

    private StubHarness one;
    private StubHarness two;

    @BeforeEach
    void startReplicas() {
        stub.host();
        environment.put("GEARLOOP_HOST_DATABASE", SERVER.address());
        one = machine("one");
        two = machine("two");
    }

    private static StubSession acme(StubHarness on) {
        return on.confined("acme-chat", "acme");
    }

    @Test
    void whatOneReplicaAcknowledgedTheNextSearchOnAnotherFinds() {
        for (int number = 0; number < 10; number++) {
            remember(acme(number % 2 == 0 ? one : two), "Parcel " + number + " is late\0");

            assertThat(search(acme(number % 2 == 0 ? two : one), "parcel"))
                    .hasSize(number + 1)
                    .contains("Parcel " + number + " is late\0");
        }
        assertThat(one.home().resolve("memory")).doesNotExist();
    }

    @Test
    void writeThatCommitsLateIsNotPassedOver() throws Exception {
        remember(acme(one), "The first note");
        StubSession reader = acme(machine("three"));
        search(reader, "");
        // Holds one write open between its insert and its commit.
        SERVER.execute("""
                create function slow() returns trigger language plpgsql as $$ begin perform pg_sleep(2); return new; end $$;
                create trigger slow after insert on gearloop.memory_entries for each row
                  when (new.entry::text like '%slow%') execute function slow()""");
        CompletableFuture<String> slow = CompletableFuture.supplyAsync(() -> remember(acme(one), "A slow note"));
        await().until(() -> !SERVER.column("select pid from pg_stat_activity where wait_event = 'PgSleep'")
                .isEmpty());
        // As if its lock had been lost with a connection, so that the lock does not order the two writes.
        SERVER.execute("select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory'");

        remember(two.confined("other-chat", "other"), "A quick note");
        search(reader, "");
        slow.handle((id, failure) -> true).join();

        assertThat(search(reader, "")).contains("A slow note");
    }

    @Test
    void rankingIsTheSameAsOnFiles() throws IOException {
        Random random = new Random(1);
        Supplier<String> words = () -> random.ints(random.nextInt(3, 20), 0, 300)
                .mapToObj(word -> "w" + word * word / 300)
                .collect(joining(" "));
        Path transcript = write(
                "chat.jsonl",
                IntStream.range(0, 3_000)
                        .mapToObj(number ->
                                "{\"id\":\"m%d\",\"session\":\"s%d\",\"at\":\"2026-03-01T10:00:00Z\",\"speaker\":\"User\",\"text\":\"%s\"}\n"
                                        .formatted(number, number / 40, words.get()))
                        .collect(joining()));
        importFrom(transcript);
        session(one, "main").value("memory_import", Map.of("path", transcript.toString()));

        for (int round = 0; round < 20; round++) {
            Map<String, ?> query = Map.of("query", words.get(), "limit", 20);
            assertThat(session(two, "main").value("memory_search", query).path("hits"))
                    .isNotEmpty()
                    .isEqualTo(main.value("memory_search", query).path("hits"));
        }
    }

    @Test
    void turnIsLearntFromOnceByWhicheverReplicaIsIdle() {
        acme(one).endTurn("We deploy on Mondays", "Noted");
        two.model().answersPlugin(Proposals.proposes("add", "User", "Deploys are on Mondays"));

        two.tick();
        one.advance(Duration.ofHours(1));
        one.tick();

        assertThat(search(acme(one), "deploys")).containsOnlyOnce("Deploys are on Mondays");
        assertThat(one.model().pluginRequests()).isEmpty();
    }

    @Test
    void erasedEntryLeavesTheDatabaseAndEveryIndex() throws Exception {
        remember(acme(one), "Tea at four");
        String id = remember(acme(one), "The vault opens with " + WORD);
        acme(two).step("What opens the vault?");
        two.tick();
        assertThat(everythingIn(two.home().resolve("data"))).contains(WORD);

        acme(one).value("memory_erase", Map.of("id", id, "confirm", true));

        assertThat(search(acme(two), "")).containsExactly("Tea at four");
        two.tick();
        assertThat(SERVER.everything()
                        + everythingIn(one.home().resolve("data"))
                        + everythingIn(two.home().resolve("data")))
                .doesNotContain(WORD);
    }

    @Test
    void erasedCustomerLeavesTheDatabaseAndEveryIndex() throws Exception {
        remember(two.confined("other-chat", "other"), "Tea at four");
        acme(one).endTurn("The vault opens with " + WORD, "Noted");
        two.host().tick();

        one.host().erase("acme");

        two.host().tick();
        assertThat(SERVER.everything() + everythingIn(two.home().resolve("data/memory")))
                .contains("Tea at four")
                .doesNotContain(WORD, "acme");
    }

    @Test
    void localWorkspaceNeverReachesTheDatabase() throws Exception {
        StubHarness ruled = machine("ruled", "workspaceRules", "[{\"folder\":\"employer\",\"mode\":\"local\"}]");
        StubSession employer = ruled.session("work-chat", Files.createDirectories(folder.resolve("employer")));
        remember(employer, "The vault opens with " + WORD);
        ruled.session("later-chat", folder.resolve("employer")).step("What opens the vault?");
        employer.endTurn("Say " + WORD, "Said");
        ruled.host().tick();

        assertThat(search(employer, WORD)).hasSizeGreaterThan(1);
        assertThat(SERVER.everything()).doesNotContain(WORD, "employer", "work-chat");
    }

    @Test
    void localEntryCanBeErased() throws Exception {
        StubHarness ruled = machine("ruled", "workspaceRules", "[{\"folder\":\"app\",\"mode\":\"local\"}]");
        String id = remember(session(ruled, "main"), "The vault opens with " + WORD);
        ruled.tick();

        session(ruled, "main").value("memory_erase", Map.of("id", id, "confirm", true));

        assertThat(everythingIn(ruled.home().resolve("data"))).doesNotContain(WORD);
    }

    @Test
    void outageFailsWritesButNotStepsAndEndsByItself() throws Exception {
        remember(acme(one), "Tea at four");
        HostSession session = one.host().session("chat").confinedTo("acme").open();
        SERVER.crash();

        assertThat(session.call("memory_remember", "{\"text\":\"Never acknowledged\"}")
                        .text())
                .contains("Error", "cannot be reached");
        assertThat(session.call("memory_search", "{\"query\":\"tea\"}").text()).contains("cannot be reached");
        assertThat(session.step("When is tea?").text()).isEmpty();
        session.endTurn("Cocoa is at ten", "Noted");

        SERVER.start();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> session.step("When is tea?").text().contains("Tea at four"));
        one.host().tick();
        assertThat(search(acme(two), "")).contains("Cocoa is at ten").doesNotContain("Never acknowledged");
        assertThat(one.problems() + everythingIn(one.home().resolve("logs")))
                .doesNotContain("127.0.0.1", PostgresServer.PASSWORD);
    }

    @Test
    void turnThatWaitedOutAnOutageDoesNotBringAnErasedCustomerBack() throws Exception {
        HostSession session = one.host().session("chat").confinedTo("acme").open();
        SERVER.crash();
        session.endTurn("The vault opens with " + WORD, "Noted");
        SERVER.start();
        two.clock().advance(Duration.ofSeconds(1));
        two.host().erase("acme");

        await().atMost(Duration.ofSeconds(30))
                .until(() -> session.call("memory_search", "{\"query\":\"\"}") instanceof ToolResult.Success);
        one.host().tick();

        assertThat(SERVER.everything() + everythingIn(one.home().resolve("data")))
                .doesNotContain(WORD);
    }

    @Test
    void turnsThatEndWhileTheDatabaseHangsAreAllStoredLater() throws Exception {
        HostSession session = one.host().session("chat").confinedTo("acme").open();
        session.endTurn("Parcel 0 is late", "Noted");

        SERVER.freeze(true);
        try {
            IntStream.rangeClosed(1, 3).forEach(number -> session.endTurn("Parcel " + number + " is late", "Noted"));
        } finally {
            SERVER.freeze(false);
        }

        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            one.host().tick();
            assertThat(search(acme(two), "parcel"))
                    .filteredOn(text -> text.startsWith("Parcel"))
                    .hasSize(4);
        });
    }

    @Test
    void memoryMovesToTheDatabaseAndBackWhole() throws IOException {
        correct(remember(main, "We deploy on Fridays"), "We deploy on Mondays\0");
        main.value("memory_forget", Map.of("id", rememberGlobally(main, "The code is on the fridge")));
        main.value("memory_erase", Map.of("id", remember(main, "The vault opens with " + WORD), "confirm", true));
        main.endTurn("Hello there", "Good morning");
        remember(in(Files.createDirectories(folder.resolve("depot"))), "Opens at dawn");
        main.value("memory_workspace", Map.of("action", "link", "workspace", "depot"));
        Path first = exportOf(stub, "first.jsonl");

        session(one, "main").value("memory_import", Map.of("path", first.toString()));
        Path second = exportOf(two, "second.jsonl");
        environment.clear();
        StubHarness back = machine("back");
        session(back, "main").value("memory_import", Map.of("path", second.toString()));

        assertThat(first).content().contains("Fridays", "fridge", "linkedTo", "erased", "Good morning");
        assertThat(second).hasSameTextualContentAs(first);
        assertThat(exportOf(back, "third.jsonl")).hasSameTextualContentAs(first);
    }

    private Path exportOf(StubHarness machine, String name) {
        session(machine, "main")
                .value("memory_export", Map.of("path", folder.resolve(name).toString(), "everything", true));
        return folder.resolve(name);
    }

    @Test
    void remoteIsNamedAsUnused() {
        StubSession session =
                session(machine("remote", "remote", folder.resolve("remote.git").toString()), "main");

        assertThat(session.call("memory_sync", "{}").text()).contains("nothing to sync");
        assertThat(session.call("memory_status", "{}").text()).contains("memory.remote is not synced with");
    }
}
