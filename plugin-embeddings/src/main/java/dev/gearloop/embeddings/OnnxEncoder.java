package dev.gearloop.embeddings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Runs the quantised all-MiniLM-L6-v2 on ONNX Runtime. Thread-safe. */
final class OnnxEncoder implements AutoCloseable {
    private static final String MODEL = "/all-minilm-l6-v2-q.onnx";
    private static final String VOCABULARY = "/all-minilm-l6-v2-q-tokenizer.json";
    // The length that the model was trained on.
    private static final int MAX_TOKENS = 128;
    private static final int PART_BYTES = 65_536;

    private final OrtEnvironment environment;
    private final OrtSession session;
    private final WordPiece tokenizer;

    private OnnxEncoder(OrtEnvironment environment, OrtSession session, WordPiece tokenizer) {
        this.environment = environment;
        this.session = session;
        this.tokenizer = tokenizer;
    }

    static OnnxEncoder load() throws IOException, OrtException {
        OrtEnvironment environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
        environment.setTelemetry(false);
        removeUnpackedLibraries();
        try (InputStream model = resource(MODEL);
                InputStream vocabulary = resource(VOCABULARY);
                OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            // Idle work must leave the other cores to the user.
            options.setIntraOpNumThreads(1);
            WordPiece tokenizer = WordPiece.read(vocabulary);

            return new OnnxEncoder(environment, environment.createSession(outsideTheHeap(model), options), tokenizer);
        }
    }

    /** Takes one text at a time: the model quantises a batch as a whole, so a vector would depend on the other texts. */
    float[] encode(String text) throws OrtException {
        long[] tokens = tokenizer.tokens(text, MAX_TOKENS);
        long[] attended = new long[tokens.length];
        Arrays.fill(attended, 1);
        try (OnnxTensor ids = tensor(tokens);
                OnnxTensor mask = tensor(attended);
                OnnxTensor types = tensor(new long[tokens.length]);
                OrtSession.Result result =
                        session.run(Map.of("input_ids", ids, "attention_mask", mask, "token_type_ids", types))) {
            return mean(((OnnxTensor) result.get(0)).getFloatBuffer(), tokens.length);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException("Cannot close the embedding model", e);
        }
    }

    /** Its 23 MB would make the heap grow for good. A jar's entry, like a file, has all of its bytes available. */
    private static ByteBuffer outsideTheHeap(InputStream model) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocateDirect(model.available());
        byte[] part = new byte[PART_BYTES];
        for (int length = model.read(part); length >= 0; length = model.read(part)) {
            bytes.put(part, 0, length);
        }
        return bytes.flip();
    }

    private OnnxTensor tensor(long[] values) throws OrtException {
        return OnnxTensor.createTensor(environment, LongBuffer.wrap(values), new long[] {1, values.length});
    }

    private static float[] mean(FloatBuffer rows, int count) {
        float[] mean = new float[rows.remaining() / count];
        float[] row = new float[mean.length];
        while (rows.hasRemaining()) {
            rows.get(row);
            for (int index = 0; index < row.length; index++) {
                mean[index] += row[index] / count;
            }
        }
        return mean;
    }

    /** The runtime removes them only at an orderly exit, so each killed process would leave 16 MB behind. */
    private static void removeUnpackedLibraries() throws IOException {
        try {
            Field field = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
            field.setAccessible(true);
            File folder = ((Path) field.get(null)).toFile();
            for (File library : requireNonNullElse(folder.listFiles(), new File[0])) {
                // Windows refuses while a library is loaded.
                boolean unused = library.delete();
            }
            boolean unused = folder.delete();
        } catch (ReflectiveOperationException e) {
            throw new IOException("This version of ONNX Runtime is not supported: " + e, e);
        }
    }

    private static InputStream resource(String name) {
        return requireNonNull(OnnxEncoder.class.getResourceAsStream(name), name);
    }
}
