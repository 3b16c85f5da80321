package dev.gearloop.memory.learn;

import static java.util.Objects.requireNonNullElse;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.gearloop.memory.entry.Layer;
import dev.gearloop.memory.model.ModelAnswers;
import dev.gearloop.memory.workspace.Scope;
import dev.gearloop.support.Json;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a model proposes to change. It has no way to say "erase". */
record ProposedChanges(List<Operation> operations) {
    static final String SCHEMA = """
            {"type":"object","required":["operations"],"properties":{"operations":{"type":"array","maxItems":40,"items":{
             "type":"object","required":["action"],"properties":{
              "action":{"enum":["add","merge","supersede","drop"]},
              "text":{"type":"string","maxLength":2000},
              "layer":{"enum":["semantic","procedural"]},
              "scope":{"enum":["workspace","global"]},
              "from":{"type":"array","items":{"type":"string"}},
              "replaces":{"type":"array","maxItems":8,"items":{"type":"string"}}}}}}}""";
    private static final Schema COMPILED = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(SCHEMA);

    record Operation(
            String action,
            String text,
            @Nullable Layer layer,
            @Nullable Scope scope,
            List<String> from,
            List<String> replaces) {
        Operation {
            text = requireNonNullElse(text, "").strip();
            from = requireNonNullElse(from, List.of());
            replaces = requireNonNullElse(replaces, List.of());
        }
    }

    /** Reads an answer that may cite only the ids that the model was shown. */
    static ProposedChanges read(String text, Set<String> episodes, Set<String> known) {
        JsonNode json = ModelAnswers.jsonIn(text, '{', '}');
        COMPILED.validate(json).stream().findFirst().ifPresent(error -> {
            throw new IllegalArgumentException("its answer does not fit the schema: " + error);
        });
        List<Operation> operations = Json.MAPPER.treeToValue(json, ProposedChanges.class).operations().stream()
                .filter(operation -> !operation.action().equals("drop"))
                .toList();
        for (Operation operation : operations) {
            if (operation.text().isEmpty()
                    || !episodes.containsAll(operation.from())
                    || !known.containsAll(operation.replaces())
                    || operation.action().equals("add") != operation.replaces().isEmpty()) {
                throw new IllegalArgumentException(
                        "its answer has an operation without text, with an unknown id, or whose action does not fit what it replaces");
            }
        }
        return new ProposedChanges(operations);
    }
}
