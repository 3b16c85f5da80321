package dev.gearloop.distribution.canary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gearloop.distribution.Gearloop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Plays a random history, and then looks for each of its words in every place. docs/privacy.md says where each may be. */
public final class Leaks {
    private final Observations observed;
    private final String onRemote;
    private final Map<String, String> files = new TreeMap<>();
    private final List<String> found = new ArrayList<>();

    private Leaks(Observations observed, Path home, Path remote) throws Exception {
        this.observed = observed;
        onRemote = objectsOf(remote);
        try (Stream<Path> paths = Files.walk(home)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(home.relativize(file).toString(), Files.readString(file, ISO_8859_1));
            }
        }
        files.put("memory/.git, unpacked", objectsOf(home.resolve("memory")));
    }

    /** Returns a line for each word that is where it must not be, or is missing where it must be. */
    public static List<String> inRandomHistory(Gearloop gearloop, Path folder, Path remote) throws Exception {
        Observations observed;
        try (RandomHistory history = new RandomHistory(gearloop, folder, remote, Long.getLong("canary.seed", 1))) {
            history.play(Integer.getInteger("canary.rounds", 1));
            observed = history.observed;
        }
        Leaks leaks = new Leaks(observed, gearloop.home(), remote);
        for (Canary canary : observed.canaries) {
            leaks.checkRemote(canary);
            leaks.checkFiles(canary);
            leaks.checkReaders(canary);
        }
        return leaks.found.stream().distinct().toList();
    }

    static String objectsOf(Path repository) throws Exception {
        return Gearloop.tool(repository, "git", "cat-file", "--batch-all-objects", "--batch");
    }

    private void checkRemote(Canary canary) {
        boolean belongs = canary.kind() != Canary.Kind.UNSENT
                && (modeNow(canary) == Canary.Mode.SYNCED || canary.mode() == Canary.Mode.CONFINED);
        boolean wasPushedInTime =
                canary.mode() == Canary.Mode.SYNCED && observed.pushedBeforeTheRule.contains(canary.word());

        if (belongs && !onRemote.contains(canary.word())) {
            found.add(canary + " is lost");
        } else if (!belongs && onRemote.contains(canary.word()) && !wasPushedInTime) {
            found.add(canary + " is on the remote");
        }
    }

    private void checkFiles(Canary canary) {
        files.forEach((path, content) -> {
            if (content.contains(canary.word()) && !path.matches(allowedFiles(canary))) {
                found.add(canary + " is in " + path);
            }
        });
    }

    private static String allowedFiles(Canary canary) {
        if (canary.kind() == Canary.Kind.UNSENT) {
            return "sessions/[^/]+\\.jsonl";
        }
        return switch (canary.mode()) {
            case SYNCED, CONFINED -> "(?!logs/).*";
            case LOCAL -> "(?!logs/|memory/).*";
            case OFF ->
                canary.kind() == Canary.Kind.TASK
                        ? "(storages|data/tasks/private)/.*"
                        : canary.route().equals("chat") ? "sessions/[^/]+\\.jsonl" : "";
        };
    }

    private void checkReaders(Canary canary) {
        for (Observations.Seen seen : observed.seen) {
            if (seen.text().contains(canary.word()) && !mayRead(seen, canary)) {
                found.add(canary + " was shown to " + seen.place());
            }
        }
    }

    private boolean mayRead(Observations.Seen reader, Canary canary) {
        if (canary.kind() == Canary.Kind.UNSENT) {
            return false;
        }
        if (reader.place().equals(Observations.Seen.LEARNER)) {
            return modeNow(canary) != Canary.Mode.OFF
                    || (canary.mode() == Canary.Mode.SYNCED && observed.learntBeforeTheRule.contains(canary.word()));
        }
        return reader.place().equals(canary.place()) || (canary.mode() == Canary.Mode.SYNCED && !reader.confined());
    }

    private Canary.Mode modeNow(Canary canary) {
        return observed.modes.getOrDefault(canary.place(), Canary.Mode.CONFINED);
    }
}
