package dev.gearloop.memory.sync;

import dev.gearloop.memory.MemoryFixture;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Two homes that share a bare repository. */
abstract class TwoMachines extends MemoryFixture {

    Path remote;

    StubHarness laptop;

    StubSession there;

    @BeforeEach
    void connectTwoMachines() throws Exception {
        remote = folder.resolve("remote.git");
        git(remote, "init", "--bare");
        stub.restartWith("memory.remote", remote.toString());
        laptop = machine("laptop", "remote", remote.toString());
        there = session(laptop, "main");
    }

    static void sync(StubSession... inOrder) {
        Stream.of(inOrder).forEach(session -> session.value("memory_sync", "{}"));
    }
}
