package dev.gearloop.core.history;

/** A model's wish to call a tool. The arguments are as it wrote them, and may not be JSON. */
public record ToolRequest(String id, String tool, String arguments) {}
