package dev.gearloop.memory.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.CallOptions;
import dev.gearloop.host.ToolResult;
import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExchangeTest extends Erasing {
    @Test
    void erasureReachesThreeClonesOfWhichOneWasOffline() throws Exception {
        StubHarness tablet = machine("tablet", "remote", remote.toString());
        StubSession offline = session(tablet, "main");
        rememberGlobally(main, "Tea at four");
        String id = rememberGlobally(main, SECRET);
        sync(main, there, offline);
        rememberGlobally(there, "From the laptop");
        rememberGlobally(offline, "From the tablet");
        offline.value("memory_pin", Map.of("id", id, "pinned", true));
        offline.endTurn("How do I get in?", "You noted that the vault opens with " + WORD);
        tablet.restartWith("memory.remote", "");
        sync(offline);

        assertThat(erase(main, id).text()).startsWith("Erased 1 entry");
        assertGoneFromRemote(WORD);
        sync(there);
        tablet.restartWith("memory.remote", remote.toString());
        sync(offline, main, there);

        for (StubHarness machine : List.of(stub, laptop, tablet)) {
            assertGone(WORD, machine);
            assertThat(search(session(machine, "later"), ""))
                    .containsExactlyInAnyOrder("Tea at four", "From the laptop", "From the tablet", "How do I get in?");
            assertThat(git(machine.home().resolve("memory"), "status", "--porcelain"))
                    .isEmpty();
        }
        assertGoneFromRemote(WORD);
        assertThat(status()).contains("healthy");
    }

    @Test
    void workThatWasPushedMeanwhileSurvivesTheRewrite() throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main, there);
        AtomicBoolean pushed = new AtomicBoolean();
        CallOptions racing = CallOptions.byUser().onProgress((done, total, stage) -> {
            if (stage.startsWith("Replacing") && !pushed.getAndSet(true)) {
                rememberGlobally(there, "Just in time");
                sync(there);
            }
        });

        ToolResult result = stub.host()
                .session("main")
                .open()
                .call("memory_erase", "{\"id\":\"" + id + "\",\"confirm\":true}", racing);

        assertThat(result.text()).startsWith("Erased");
        assertThat(pushed).isTrue();
        assertThat(git(remote, "show", "HEAD:global/semantic.md")).contains("Just in time");
        assertGoneFromRemote(WORD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"setting", "hook"})
    void protectedBranchIsReportedAndErasedOnceItIsOpened(String protection) throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main);
        Path hook = remote.resolve("hooks/pre-receive");
        if (protection.equals("hook")) {
            assertThat(Files.writeString(hook, "#!/bin/sh\necho protected branch\nexit 1\n")
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
        } else {
            git(remote, "config", "receive.denyNonFastForwards", "true");
        }

        assertThat(erase(main, id).text()).contains("erase_refused", "not yet on the remote", "Allow force pushes");
        assertGone(WORD, stub);
        assertThat(status()).contains("may still hold erased text");

        Files.deleteIfExists(hook);
        git(remote, "config", "receive.denyNonFastForwards", "false");
        sync(main);
        assertGoneFromRemote(WORD);
        assertThat(status()).contains("healthy");
    }

    @Test
    void twoMachinesEraseDifferentEntriesBeforeEitherSyncs() throws Exception {
        rememberGlobally(main, "Tea at four");
        String first = rememberGlobally(main, SECRET);
        String second = rememberGlobally(main, "The shed opens with otter5512slate");
        sync(main, there);
        laptop.restartWith("memory.remote", "");
        erase(there, second);
        erase(main, first);
        laptop.restartWith("memory.remote", remote.toString());

        sync(there, main);

        assertThat(search(main, "")).containsExactly("Tea at four").isEqualTo(search(there, ""));
        assertGoneFromRemote("opens with");
    }

    @Test
    void textThatSomebodyPushesBackIsErasedAgain() throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main);
        Path stale = folder.resolve("stale");
        git(stale, "clone", remote.toString(), ".");
        erase(main, id);
        git(stale, "pull", "--no-rebase", "--no-edit", "--allow-unrelated-histories");
        git(stale, "push");
        assertThat(objectsOf(remote)).contains(WORD);

        sync(main);

        assertGone(WORD, stub);
        assertGoneFromRemote(WORD);
    }

    @Test
    void textThatAnEditorWritesBackIsNeverPushed() throws Exception {
        rememberGlobally(main, "Tea at four");
        String id = rememberGlobally(main, SECRET);
        String buffer = Files.readString(facts(stub));
        erase(main, id);
        Files.writeString(facts(stub), buffer);

        assertThat(main.call("memory_sync", "{}").text()).contains("erased again");

        assertGone(WORD, stub);
        assertGoneFromRemote(WORD);
    }

    @Test
    void remotesOtherBranchesAreLeftAndNamed() throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main);
        git(remote, "tag", "monday");

        assertThat(erase(main, id).text()).contains("refs/tags/monday");

        assertThat(git(remote, "show", "monday:global/semantic.md")).contains(WORD);
    }

    @Test
    void customerIsErasedEverywhereAndCanComeBack() throws Exception {
        stub.confined("one", "gone-customer").endTurn("My order is late", "It ships on Monday");
        remember(stub.confined("two", "other-customer"), "Likes tea");
        sync(main, there);
        remember(laptop.confined("three", "gone-customer"), "Their order was refunded");

        assertThat(stub.host().erase("gone-customer")).anyMatch(copy -> copy.startsWith("Backups"));
        sync(there, main);

        for (String word : List.of("order", "gone-customer")) {
            assertGone(word, stub);
            assertThat(objectsOf(laptop.home().resolve("memory"))).doesNotContain(word);
            assertGoneFromRemote(word);
        }
        remember(stub.confined("four", "gone-customer"), "Is back");
        sync(main, there);
        assertThat(search(laptop.confined("five", "gone-customer"), "")).containsExactly("Is back");
        assertThat(search(laptop.confined("six", "other-customer"), "")).containsExactly("Likes tea");
    }

    @Test
    void whatARetiredMachinePushedAboutTheEntryGoesWithIt() throws Exception {
        String id = rememberGlobally(main, SECRET);
        sync(main, there);
        there.endTurn("So " + WORD + " it is", "Noted");
        there.value("memory_remember", Map.of("text", "Type " + WORD + " and then hash", "supersedes", id));
        sync(there);

        erase(main, id);

        assertGone(WORD, stub);
        assertGoneFromRemote(WORD);
        sync(there);
        assertThat(search(there, "")).containsExactly("Noted");
    }

    @Test
    void shortFactDoesNotTakeAnotherMachinesLongerOneWithIt() {
        String id = rememberGlobally(main, "Use pnpm");
        sync(main, there);
        rememberGlobally(there, "Do not use pnpm on the build machines");
        erase(main, id);

        sync(there);

        assertThat(search(there, "pnpm")).containsExactly("Do not use pnpm on the build machines");
    }

    @Test
    void machineIsToldWhenAnErasureTakesEntriesOfItsOwn() {
        String id = rememberGlobally(main, SECRET);
        sync(main, there);
        there.endTurn("So " + WORD + " it is", "Noted");
        erase(main, id);

        assertThat(there.call("memory_sync", "{}").text()).contains("also took 1 entry");
    }
}
