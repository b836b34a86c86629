package org.mg.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.Tensor;
import org.mg.runtime.api.Value;

/**
 * An example: fits examples/spark/logistic.mg to Parquet files.
 *
 * <p>The arguments are that program, the files, the column of labels and the columns of features.
 */
public final class Train {
    private static final int MAX_STEPS = 50;

    private Train() {}

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark =
                SparkSession.builder().appName("logistic regression").getOrCreate()) {
            Program model = Program.read(Path.of(arguments[0]));
            Dataset<Row> data = spark.read().parquet(arguments[1]);
            String[] features = Arrays.copyOfRange(arguments, 3, arguments.length);
            Tensor weights = fit(model, data, arguments[2], features);
            System.out.println(Arrays.toString(weights.toArray()));
            SparkDef.of(model, "probability", data, Map.of("w", Input.value(weights), "x", Input.columns(features)))
                    .appendAs("probability")
                    .show(5);
        }
    }

    public static Tensor fit(Program model, Dataset<Row> data, String label, String... features) {
        Tensor weights = Tensor.of(new double[features.length + 1], features.length + 1);
        SparkDef terms = SparkDef.of(
                        model,
                        "terms",
                        data,
                        Map.of("w", Input.value(weights), "x", Input.columns(features), "y", Input.column(label)))
                .cache();
        try (Library driver = model.compile()) {
            double before = Double.POSITIVE_INFINITY;
            for (int step = 0; step < MAX_STEPS; step++) {
                List<Value> sums = terms.with("w", weights).sum();
                double loss = sums.getFirst().asTensor().get();
                weights = driver.def("newton_step")
                        .apply(weights, sums.get(1), sums.get(2))
                        .getFirst()
                        .asTensor();
                if (before - loss < 1e-6 * loss) {
                    break;
                }
                before = loss;
            }
            return weights;
        } finally {
            terms.uncache();
        }
    }
}
