package dev.gearloop.host.internal.plugin;

import dev.gearloop.api.Panel;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.Tool;
import dev.gearloop.host.HostException;
import dev.gearloop.support.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a plugin offers at one moment.
 *
 * @param problems why some tools or panels are left out
 */
public record ToolSet(List<BoundTool<?, ?>> tools, List<Panel> panels, List<String> problems) {
    /** Runs the plugin's code. */
    static ToolSet read(String pluginId, Plugin plugin, JsonMapper mapper) {
        Map<String, BoundTool<?, ?>> tools = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        for (Tool<?, ?> tool : plugin.tools()) {
            try {
                if (tools.putIfAbsent(tool.name(), new BoundTool<>(pluginId, tool, mapper)) != null) {
                    throw new HostException("it has two tools of that name, and the first is used");
                }
            } catch (HostException e) {
                problems.add("The tool '" + Texts.oneLine(tool.name(), 100) + "' of " + pluginId + " is left out: "
                        + e.getMessage());
            }
        }
        List<Panel> panels = new ArrayList<>();
        for (Panel panel : plugin.panels()) {
            BoundTool<?, ?> tool = tools.get(panel.tool());
            if (tool != null && tool.traits().contains(Tool.Trait.READ_ONLY)) {
                panels.add(panel);
            } else {
                problems.add("The panel '" + panel.title() + "' of " + pluginId
                        + " is left out: it must call one of its own read-only tools");
            }
        }
        return new ToolSet(List.copyOf(tools.values()), List.copyOf(panels), List.copyOf(problems));
    }
}
