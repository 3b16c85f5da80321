package dev.gearloop.memory.workspace;

/**
 * A workspace as one session sees it.
 *
 * @param mode synced or local
 * @param relation current, linked or other
 */
public record WorkspaceSummary(String key, String name, String mode, int entries, String relation) {
    public boolean canBeLinked() {
        return relation.equals("other");
    }
}
