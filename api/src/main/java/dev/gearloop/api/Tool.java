package dev.gearloop.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Something that a model or a person can call. Immutable.
 *
 * <pre>{@code
 * Tool.builder("greet", Greeting.class, Reply.class)
 *         .description("Greets someone by name.")
 *         .readOnly()
 *         .handler((greeting, call) -> new Reply("Hello, " + greeting.name()))
 *         .build();
 * }</pre>
 *
 * <p><b>Schemas</b> derive from the two records. A component is required unless it is {@code @Nullable} or has a
 * {@code @JsonProperty(defaultValue = "...")}. {@code @JsonProperty} names it and {@code @JsonPropertyDescription} describes
 * it. Records may nest but not recur. To refuse a value, throw {@link IllegalArgumentException} from the input record's
 * constructor.
 *
 * <p><b>A call</b> passes through input validation, {@link Plugin#beforeTool}, approval, the handler, output validation,
 * the two presenters, and then {@link Plugin#afterTool}. Calls run concurrently, on threads that the host owns.
 *
 * @param <I> the input
 * @param <O> the output
 */
public final class Tool<I, O> {

    /** What a tool says about itself. The first four are MCP's hints, and change nothing in the host. */
    public enum Trait {
        READ_ONLY,
        DESTRUCTIVE,
        IDEMPOTENT,
        OPEN_WORLD,
        NEEDS_APPROVAL,
        UI_ONLY
    }

    /** The work of a tool. */
    @FunctionalInterface
    public interface Handler<I, O> {
        /**
         * Does the work.
         *
         * @throws ToolException for a failure that the caller can act on
         */
        O handle(I input, ToolCall call) throws Exception;
    }

    private final String name;
    private final String description;
    private final Class<I> inputType;
    private final Class<O> outputType;
    private final @Nullable String inputSchema;
    private final @Nullable String outputSchema;
    private final Set<Trait> traits;
    private final Set<Trait> deniedTraits;
    private final boolean prompt;
    private final boolean everyday;
    private final @Nullable Predicate<Session> availability;
    private final Duration timeLimit;
    private final Handler<I, O> handler;
    private final @Nullable BiFunction<I, O, String> render;
    private final @Nullable BiFunction<I, O, ?> presentationMeta;

    private Tool(Builder<I, O> builder) {
        if (builder.description.isBlank() || builder.handler == null) {
            throw new IllegalStateException("Tool " + builder.name + " needs a description and a handler");
        }
        if (builder.traits.containsAll(Set.of(Trait.READ_ONLY, Trait.DESTRUCTIVE))) {
            throw new IllegalStateException("Tool " + builder.name + " cannot be both read-only and destructive");
        }
        name = builder.name;
        description = builder.description;
        inputType = builder.inputType;
        outputType = builder.outputType;
        inputSchema = builder.inputSchema;
        outputSchema = builder.outputSchema;
        traits = Set.copyOf(builder.traits);
        deniedTraits = Set.copyOf(builder.deniedTraits);
        prompt = builder.prompt;
        everyday = builder.everyday;
        availability = builder.availability;
        timeLimit = builder.timeLimit;
        handler = builder.handler;
        render = builder.render;
        presentationMeta = builder.presentationMeta;
    }

    /** Starts a tool whose schemas derive from two records. The host leaves it out unless its name matches {@code [A-Za-z0-9_-]{1,64}}. */
    public static <I extends Record, O extends Record> Builder<I, O> builder(
            String name, Class<I> input, Class<O> output) {
        return new Builder<>(name, input, output);
    }

    /**
     * Starts a tool that works on JSON trees. Each schema is JSON Schema 2020-12 with an object root. A {@code $ref} must
     * point into the same schema.
     */
    public static Builder<JsonNode, JsonNode> builder(String name, String inputSchema, String outputSchema) {
        return new Builder<>(name, JsonNode.class, JsonNode.class)
                .inputSchema(inputSchema)
                .outputSchema(outputSchema);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public Class<I> inputType() {
        return inputType;
    }

    public Class<O> outputType() {
        return outputType;
    }

    /** Returns the input schema if it was given as JSON. */
    public Optional<String> inputSchema() {
        return Optional.ofNullable(inputSchema);
    }

    /** Returns the output schema if it was given as JSON. */
    public Optional<String> outputSchema() {
        return Optional.ofNullable(outputSchema);
    }

    public Set<Trait> traits() {
        return traits;
    }

    /**
     * Returns whether the tool has a trait, or nothing if it does not say.
     *
     * @since 0.2.0
     */
    public Optional<Boolean> hint(Trait trait) {
        boolean denied =
                deniedTraits.contains(trait) || (trait == Trait.DESTRUCTIVE && traits.contains(Trait.READ_ONLY));
        return traits.contains(trait) || denied ? Optional.of(traits.contains(trait)) : Optional.empty();
    }

    /**
     * See {@link Builder#prompt}.
     *
     * @since 0.2.0
     */
    public boolean isPrompt() {
        return prompt;
    }

    /**
     * See {@link Builder#everyday}.
     *
     * @since 0.2.0
     */
    public boolean isEveryday() {
        return everyday;
    }

    /**
     * Returns which sessions are offered the tool, unless all are.
     *
     * @since 0.2.0
     */
    public Optional<Predicate<Session>> availability() {
        return Optional.ofNullable(availability);
    }

    public Duration timeLimit() {
        return timeLimit;
    }

    public Handler<I, O> handler() {
        return handler;
    }

    public Optional<BiFunction<I, O, String>> render() {
        return Optional.ofNullable(render);
    }

    public Optional<BiFunction<I, O, ?>> presentationMeta() {
        return Optional.ofNullable(presentationMeta);
    }

    /** Builds a tool. Only the description and the handler are required. */
    public static final class Builder<I, O> {
        private final String name;
        private final Class<I> inputType;
        private final Class<O> outputType;
        private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
        private final Set<Trait> deniedTraits = EnumSet.noneOf(Trait.class);
        private boolean prompt;
        private boolean everyday;
        private @Nullable Predicate<Session> availability;
        private String description = "";
        private @Nullable String inputSchema;
        private @Nullable String outputSchema;
        private Duration timeLimit = Duration.ofSeconds(60);
        private @Nullable Handler<I, O> handler;
        private @Nullable BiFunction<I, O, String> render;
        private @Nullable BiFunction<I, O, ?> presentationMeta;

        private Builder(String name, Class<I> inputType, Class<O> outputType) {

            this.name = requireNonNull(name, "name");
            this.inputType = inputType;
            this.outputType = outputType;
        }

        /** Tells the model what the tool does and when to use it. */
        public Builder<I, O> description(String description) {
            this.description = description;
            return this;
        }

        /** Replaces the derived input schema, for rules that a record cannot state. */
        public Builder<I, O> inputSchema(String json) {
            inputSchema = json;
            return this;
        }

        /** Replaces the derived output schema. */
        public Builder<I, O> outputSchema(String json) {
            outputSchema = json;
            return this;
        }

        /** Hints that the tool changes nothing. */
        public Builder<I, O> readOnly() {
            return with(Trait.READ_ONLY);
        }

        /** Hints that the tool may delete or overwrite. */
        public Builder<I, O> destructive() {
            return with(Trait.DESTRUCTIVE);
        }

        /** Hints that repeating a call has no further effect. */
        public Builder<I, O> idempotent() {
            return with(Trait.IDEMPOTENT);
        }

        /** Hints that the tool reaches beyond this machine. */
        public Builder<I, O> openWorld() {
            return with(Trait.OPEN_WORLD);
        }

        /**
         * Hints that the tool only adds. Without this or {@link #readOnly}, an MCP client takes it for destructive.
         *
         * @since 0.2.0
         */
        public Builder<I, O> nonDestructive() {
            deniedTraits.add(Trait.DESTRUCTIVE);
            return this;
        }

        /**
         * Hints that the tool stays on this machine. Without this, an MCP client takes it to reach beyond.
         *
         * @since 0.2.0
         */
        public Builder<I, O> closedWorld() {
            deniedTraits.add(Trait.OPEN_WORLD);
            return this;
        }

        /**
         * Makes the tool a slash command, whose {@linkplain #render text} becomes the user's turn. MCP clients get it as a
         * prompt. Models cannot call it.
         *
         * @since 0.2.0
         */
        public Builder<I, O> prompt() {
            prompt = true;
            return uiOnly();
        }

        /**
         * Marks the tool as one that a model needs daily. A connected coding agent lists only those, and lets the model call
         * them unasked. Every request pays for the description, so keep it short.
         *
         * @since 0.2.0
         */
        public Builder<I, O> everyday() {
            everyday = true;
            return this;
        }

        /**
         * Offers the tool only to some sessions; to the others it does not exist. The test runs on the plugin's threads,
         * whenever a session lists or calls the tool. If it throws, or takes over 5 seconds, the tool is not offered.
         *
         * @since 0.2.0
         */
        public Builder<I, O> availableTo(Predicate<Session> sessions) {
            availability = sessions;
            return this;
        }

        /** Makes each call by a model wait for a person's approval. It is denied when nobody can answer. */
        public Builder<I, O> needsApproval() {
            return with(Trait.NEEDS_APPROVAL);
        }

        /** Hides the tool from models. People and {@link Card} actions can still call it. */
        public Builder<I, O> uiOnly() {
            return with(Trait.UI_ONLY);
        }

        /** Replaces the time limit of 60 seconds. Waiting for approval does not count. */
        public Builder<I, O> timeLimit(Duration limit) {
            if (limit.isNegative() || limit.isZero()) {
                throw new IllegalArgumentException("The time limit of " + name + " must be positive");
            }
            timeLimit = limit;
            return this;
        }

        public Builder<I, O> handler(Handler<I, O> handler) {
            this.handler = handler;
            return this;
        }

        /** Sets the text that the model reads; it should stand on its own. The default is the output as JSON. */
        public Builder<I, O> render(BiFunction<I, O, String> render) {
            this.render = render;
            return this;
        }

        /** Sets what a UI draws: a {@link Card}, or anything that Jackson can write. The default is the output. */
        public Builder<I, O> presentationMeta(BiFunction<I, O, ?> presentationMeta) {
            this.presentationMeta = presentationMeta;
            return this;
        }

        public Tool<I, O> build() {
            return new Tool<>(this);
        }

        private Builder<I, O> with(Trait trait) {
            traits.add(trait);
            return this;
        }
    }
}
