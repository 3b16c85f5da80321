package dev.gearloop.memory.embed;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.PluginContext;
import dev.gearloop.memory.retrieval.Embedding;
import dev.gearloop.memory.retrieval.EntryRetriever;
import dev.gearloop.memory.retrieval.TextAnalyzer;
import dev.gearloop.memory.workspace.Access;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Texts;
import dev.gearloop.support.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Embeds queries on threads of its own. If that fails or takes too long, the search goes by words. Thread-safe. */
public final class QueryEmbedder implements AutoCloseable {
    // Well within a step's time limit, even if the model must be loaded first.
    private static final Duration TIME_LIMIT = Duration.ofSeconds(3);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);
    // The time grows with the length, and one vector says little of a long text.
    private static final int MAX_LENGTH = 400;

    private static final int MAX_REDACTED = 4_000;
    private static final Pattern SYMBOL = Pattern.compile("\\p{So}");

    private record Failure(String model, Instant at, String cause) {}

    private final PluginContext context;
    private final TextAnalyzer analyzer;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("gearloop-memory-embed"));
    private volatile String loadedModel = "";
    private volatile @Nullable Failure failure;

    public QueryEmbedder(PluginContext context, TextAnalyzer analyzer) {
        this.analyzer = analyzer;
        this.context = context;
    }

    /** Returns whether the next query would have to wait for a model to load. */
    public boolean isCold() {
        return EmbeddingModel.of(context)
                .filter(model -> model.local() && !model.name().equals(loadedModel))
                .isPresent();
    }

    /** Call it outside {@link EntryRetriever#read}. It waits here unless the model is quick, so that no write has to. */
    public Embedding.Pending embed(String text, Access access) throws IOException {
        Optional<EmbeddingModel> usable =
                EmbeddingModel.of(context).filter(model -> model.mayRead(access) && !isPaused(model));
        if (usable.isEmpty() || (usable.get().service().isEnglishOnly() && !mayBeEnglish(text))) {
            return Embedding.Pending.NONE;
        }
        EmbeddingModel model = usable.get();
        boolean quick = model.local() && model.name().equals(loadedModel);
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        FutureTask<Embedding> work = new FutureTask<>(() -> encode(model, bothEnds(readableBy(model, text))));
        threads.execute(() -> {
            work.run();
            ended.complete(true);
        });
        if (quick) {
            return new Embedding.Pending() {
                @Override
                public Optional<Embedding> get() throws IOException {
                    return await(work, model);
                }

                @Override
                public void whenReady(Runnable next) {
                    Future<?> unused = ended.thenRunAsync(next, threads);
                }
            };
        }
        Optional<Embedding> embedding = await(work, model);
        return () -> embedding;
    }

    /** Loads a local model, so that the next query need not. */
    public void warmUp() {
        if (isCold()) {
            EmbeddingModel.of(context).ifPresent(model -> {
                Future<?> unused = threads.submit(() -> encode(model, "Hello"));
            });
        }
    }

    /** Loads a local model and waits for it, so that {@link #problem} knows whether it runs. */
    public void tryModel(Access access) throws IOException {
        if (isCold()) {
            embed("Hello", access).get();
        }
    }

    /** Returns why the last query could not be embedded. */
    public Optional<String> problem() {
        Optional<String> model = EmbeddingModel.of(context).map(EmbeddingModel::name);
        return Optional.ofNullable(failure)
                .filter(last -> model.equals(Optional.of(last.model())))
                .map(Failure::cause);
    }

    @Override
    public void close() {
        Threads.stop(threads);
    }

    private Embedding encode(EmbeddingModel model, String text) throws IOException {
        Embedding embedding = new Embedding(
                model.name(),
                model.service().isEnglishOnly(),
                model.encode(List.of(text)).get(0));
        loadedModel = model.name();
        failure = null;
        return embedding;
    }

    private Optional<Embedding> await(Future<Embedding> work, EmbeddingModel model) throws InterruptedIOException {
        try {
            return Optional.of(work.get(TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            return failed(
                    model, String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()));
        } catch (TimeoutException e) {
            return failed(model, model.name() + " did not answer within " + TIME_LIMIT.toSeconds() + " seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while embedding the query");
        }
    }

    private Optional<Embedding> failed(EmbeddingModel model, String cause) {
        failure = new Failure(model.name(), context.clock().instant(), cause);
        context.logger().log(System.Logger.Level.WARNING, "A search went by words alone: " + cause);
        return Optional.empty();
    }

    private boolean isPaused(EmbeddingModel model) {
        Failure last = failure;
        return last != null
                && last.model().equals(model.name())
                && last.at().plus(PAUSE_AFTER_FAILURE).isAfter(context.clock().instant());
    }

    private boolean mayBeEnglish(String text) {
        return text.chars().anyMatch(Character::isLetterOrDigit) && !analyzer.isForeign(text);
    }

    private static String readableBy(EmbeddingModel model, String text) {
        // Before the text is cut, because half a secret is not recognised.
        String allowed =
                model.local() ? text : Redaction.ofEnds(text, MAX_REDACTED).text();
        // To such a model, an emoji looks just like any text in a script that it does not know.
        return model.service().isEnglishOnly() ? SYMBOL.matcher(allowed).replaceAll(" ") : allowed;
    }

    /** People put their question before a paste, or after it. */
    private static String bothEnds(String text) {
        return text.length() <= MAX_LENGTH
                ? text
                : Texts.shorten(text, MAX_LENGTH / 2) + " "
                        + text.substring(Texts.boundary(text, text.length() - MAX_LENGTH / 2));
    }
}
