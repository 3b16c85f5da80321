package dev.gearloop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gearloop.support.Redaction;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Counts both kinds of error of the secret detector on made-up, model-labelled lines. */
final class Secrets {
    private Secrets() {}

    /** Each line is the secret, or a dash for none, then a tab, and the text with \n for its line breaks. */
    static void run() throws IOException {
        List<String> lines;
        try (InputStream file = requireNonNull(Secrets.class.getResourceAsStream("/secrets.tsv"))) {
            lines = new String(file.readAllBytes(), UTF_8).lines().toList();
        }
        int secrets = 0;
        int missed = 0;
        int harmless = 0;
        int damaged = 0;
        for (String line : lines) {
            String[] labelled = line.split("\t", 2);
            String text = labelled[1].replace("\\n", "\n");
            Redaction clean = Redaction.of(text);
            if (labelled[0].equals("-")) {
                harmless++;
                if (clean.count() > 0) {
                    damaged++;
                    System.out.println("redacted: " + labelled[1]);
                }
            } else {
                secrets++;
                if (clean.text().contains(labelled[0])) {
                    missed++;
                    System.out.println("missed:   " + labelled[1]);
                }
            }
        }
        System.out.println("Missed " + missed + " of " + secrets + " secrets; redacted " + damaged + " of " + harmless
                + " harmless texts");
    }
}
