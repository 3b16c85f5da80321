package dev.gearloop.connect.setup;

import static java.util.stream.Collectors.joining;

import dev.gearloop.connect.launch.Launch;
import java.util.Set;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.databind.node.StringNode;

/** A service that keeps {@code gearloop serve} running. Each text is a whole file, whose comment says where it goes. */
public record LoginService(Launch launch, Set<String> variables) {
    public String systemd() {
        return """
                # Save as ~/.config/systemd/user/gearloop.service, then run:
                #   systemctl --user enable --now gearloop
                # The page's address is in: journalctl --user -u gearloop
                %s[Unit]
                Description=Gearloop

                [Service]
                ExecStart=%s
                Environment=%s
                EnvironmentFile=-%%h/.config/gearloop/environment
                Restart=on-failure
                RestartSec=10
                SuccessExitStatus=143

                [Install]
                WantedBy=default.target
                """.formatted(
                        variables.isEmpty()
                                ? ""
                                : "# A service does not get your shell's variables, and your settings read "
                                        + String.join(", ", variables)
                                        + ".\n# Put a line NAME=value for each into ~/.config/gearloop/environment, and chmod 600 it.\n",
                        launch.command("serve", "--no-open").stream()
                                .map(word -> unitWord(word).replace("$", "$$"))
                                .collect(joining(" ")),
                        launch.environment().entrySet().stream()
                                .map(variable -> unitWord(variable.getKey() + "=" + variable.getValue()))
                                .collect(joining(" ")));
    }

    public String launchd() {
        String log = element("string", launch.environment().get("GEARLOOP_HOME") + "/serve.log");
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- Save as ~/Library/LaunchAgents/dev.gearloop.plist, then run:
                       launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/dev.gearloop.plist
                     The page's address is in serve.log in Gearloop's home folder.%s -->
                <plist version="1.0">
                <dict>
                  <key>Label</key><string>dev.gearloop</string>
                  <key>ProgramArguments</key><array>%s</array>
                  <key>EnvironmentVariables</key><dict>%s</dict>
                  <key>RunAtLoad</key><true/>
                  <key>KeepAlive</key><true/>
                  <key>StandardOutPath</key>%s
                  <key>StandardErrorPath</key>%s
                </dict>
                </plist>
                """.formatted(
                variables.isEmpty()
                        ? ""
                        : "\n     A service does not get your shell's variables. Add to EnvironmentVariables: "
                                + String.join(", ", variables) + ".",
                launch.command("serve", "--no-open").stream()
                        .map(word -> element("string", word))
                        .collect(joining()),
                launch.environment().entrySet().stream()
                        .map(variable -> element("key", variable.getKey()) + element("string", variable.getValue()))
                        .collect(joining()),
                log,
                log);
    }

    private static String unitWord(String word) {
        return StringNode.valueOf(word).toString().replace("%", "%%");
    }

    private static String element(String name, String text) {
        return "<" + name + ">" + StringEscapeUtils.escapeXml10(text) + "</" + name + ">";
    }
}
