package dev.gearloop.distribution.replicas;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.postgres.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Three replicas serve 1,000 customers, while replicas are killed and the database crashes. Each text has a word of its own. */
@Tag("postgres")
class ReplicaFaultsIT {
    private static final int CUSTOMERS = 1_000;
    private static final int ROUNDS = Integer.getInteger("replicas.rounds", 1);
    private static final int FAULTS_PER_ROUND = 4;
    private static final long SEED = Long.getLong("replicas.seed", 1);
    // No id has a "u", so none is taken for a word.
    private static final Pattern WORD = Pattern.compile("(c\\d+)u\\d+x");

    @RegisterExtension
    static final PostgresServer SERVER = new PostgresServer();

    private enum Kind {
        REMEMBER,
        TURN,
        TASK
    }

    private record Request(String customer, String word, Kind kind, int replica) {}

    private final List<ReplicaProcess> replicas = new ArrayList<>();
    private final Set<Request> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicInteger refused = new AtomicInteger();
    private final Random random = new Random(SEED);

    @TempDir
    Path folder;

    @BeforeEach
    void startReplicas() throws IOException {
        for (String plugin : List.of("plugin-memory.jar", "plugin-tasks.jar")) {
            Files.copy(
                    Gearloop.INSTALLATION.resolve("plugins").resolve(plugin),
                    Files.createDirectories(folder.resolve("plugins")).resolve(plugin));
        }
        for (String name : List.of("one", "two", "three")) {
            replicas.add(new ReplicaProcess(folder, name, SERVER.address()));
        }
    }

    @AfterEach
    void stopReplicas() {
        replicas.forEach(ReplicaProcess::close);
    }

    @Test
    void nothingAcknowledgedIsLostAndNoCustomerSeesAnothersWord() throws Exception {
        List<Request> requests = requests();
        Queue<Request> waiting = new ConcurrentLinkedQueue<>(requests);
        ExecutorService clients = Executors.newFixedThreadPool(replicas.size());
        List<Future<?>> served = replicas.stream()
                .<Future<?>>map(any -> clients.submit(() -> Stream.generate(waiting::poll)
                        .takeWhile(Objects::nonNull)
                        .forEach(this::send)))
                .toList();
        int faults = ROUNDS * FAULTS_PER_ROUND;
        for (int fault = 1; fault <= faults; fault++) {
            int left = requests.size() - requests.size() * fault / (faults + 1);
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> waiting.size() <= left || served.stream().allMatch(Future::isDone));
            if (fault % FAULTS_PER_ROUND == 2) {
                SERVER.crash();
                Thread.sleep(random.nextInt(2_000));
                SERVER.start();
            } else {
                replicas.get(random.nextInt(replicas.size())).replace(random.nextBoolean());
            }
        }
        for (Future<?> client : served) {
            client.get();
        }
        clients.shutdown();

        assertEveryWriteIsFound();
        assertEveryTaskHasRun();
        assertThat(acknowledged).hasSizeGreaterThan(requests.size() / 2);
        assertThat(refused).hasPositiveValue();
        System.out.printf(
                "%d requests, %d faults: %d refused; %d tasks, %d runs repeated%n",
                requests.size(),
                faults,
                refused.get(),
                ofKind(Kind.TASK).count(),
                deliveries().size() - deliveries().stream().distinct().count());
    }

    @Test
    void replicaThatHangsWithTheLockHoldsTheOthersUpOnlyForAWhile() throws Exception {
        ReplicaProcess hanging = replicas.get(0);
        hanging.ask("c1", "memory_remember", Map.of("text", "First"));
        SERVER.execute("""
                create function slow() returns trigger language plpgsql as $$ begin perform pg_sleep(2); return new; end $$;
                create trigger slow after insert on gearloop.memory_entries for each row
                  when (new.entry::text like '%Slow%') execute function slow()""");
        new Thread(() -> hanging.ask("c1", "memory_remember", Map.of("text", "Slow"))).start();
        await().until(() -> !SERVER.column("select pid from pg_stat_activity where wait_event = 'PgSleep'")
                .isEmpty());

        hanging.freeze();

        assertThat(replicas.get(1).ask("c2", "memory_remember", Map.of("text", "Second")))
                .matches(Replica.Answer::ok);
    }

    private List<Request> requests() {
        List<Request> requests = new ArrayList<>();
        for (int number = 0; number < ROUNDS * CUSTOMERS * 3 / 2; number++) {
            String customer = "c" + (number < CUSTOMERS ? number : random.nextInt(CUSTOMERS));
            Kind kind = number < CUSTOMERS ? Kind.REMEMBER : Kind.values()[random.nextInt(Kind.values().length)];
            requests.add(new Request(customer, customer + "u" + number + "x", kind, random.nextInt(replicas.size())));
        }
        Collections.shuffle(requests, random);
        return requests;
    }

    private void send(Request request) {
        String text = "The parcel " + request.word() + " is late";
        Replica.Answer answer = switch (request.kind()) {
            case REMEMBER -> ask(request.replica(), request, "memory_remember", Map.of("text", text));
            case TURN -> ask(request.replica(), request, "turn", text);
            case TASK ->
                ask(
                        request.replica(),
                        request,
                        "schedule_create",
                        Map.of("title", "Chase", "prompt", text, "after_seconds", 1));
        };
        if (!answer.ok()) {
            refused.incrementAndGet();
            // Otherwise an outage would use up the requests in no time.
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            return;
        }
        acknowledged.add(request);
        if (request.kind() == Kind.REMEMBER) {
            Replica.Answer found = search(request.replica() + 1, request);
            assertThat(!found.ok() || found.text().contains(request.word()))
                    .as("%s is found at once: %s", request, found)
                    .isTrue();
        }
    }

    private Replica.Answer search(int replica, Request request) {
        return ask(replica, request, "memory_search", Map.of("query", "parcel", "scope", "all", "limit", 200));
    }

    private Replica.Answer ask(int replica, Request request, String tool, Object argument) {
        Replica.Answer answer = replicas.get(replica % replicas.size()).ask(request.customer(), tool, argument);
        assertThat(WORD.matcher(answer.text()).results().map(word -> word.group(1)))
                .as(answer.text())
                .isSubsetOf(request.customer());
        return answer;
    }

    private void assertEveryWriteIsFound() {
        Map<String, List<Request>> written = ofKind(Kind.REMEMBER).collect(groupingBy(Request::customer));
        IntStream.range(0, replicas.size())
                .parallel()
                .forEach(replica -> written.values().forEach(own -> {
                    Replica.Answer found = search(replica, own.get(0));
                    if (!found.ok()) {
                        found = await().atMost(Duration.ofMinutes(1))
                                .until(() -> search(replica, own.get(0)), Replica.Answer::ok);
                    }
                    assertThat(found.text())
                            .contains(own.stream().map(Request::word).toList());
                }));
    }

    private void assertEveryTaskHasRun() {
        List<String> due = ofKind(Kind.TASK)
                .map(task -> task.customer() + "\tThe parcel " + task.word() + " is late")
                .toList();
        assertThat(due).isNotEmpty();
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(deliveries())
                        .map(line -> line.split("\t", 2)[1])
                        .containsAll(due));
    }

    private List<String> deliveries() throws IOException {
        return Files.readAllLines(folder.resolve("deliveries"));
    }

    private Stream<Request> ofKind(Kind kind) {
        return acknowledged.stream().filter(request -> request.kind() == kind);
    }
}
