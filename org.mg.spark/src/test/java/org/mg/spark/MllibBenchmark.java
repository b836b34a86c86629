package org.mg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.LogisticRegressionModel;
import org.apache.spark.ml.feature.VectorAssembler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times the example beside MLlib's logistic regression, each until it has converged. {@code ./dev bench} runs it. */
class MllibBenchmark {
    @Test
    void bothFitTheSameWeights(@TempDir Path folder) throws Exception {
        try (Cluster cluster = new Cluster(folder.resolve("spark"), "")) {
            Samples samples = Samples.write(cluster.session(), folder.resolve("rows"), 2_000_000, 16);
            for (int round = 1; round <= 3; round++) {
                long start = System.nanoTime();
                double[] ours = Train.fit(Samples.model(), samples.rows(), "label", samples.features())
                        .toArray();
                long middle = System.nanoTime();
                LogisticRegressionModel theirs = new LogisticRegression()
                        .fit(new VectorAssembler()
                                .setInputCols(samples.features())
                                .setOutputCol("features")
                                .transform(samples.rows()));
                long end = System.nanoTime();

                assertThat(ours)
                        .containsExactly(
                                Doubles.concat(
                                        new double[] {theirs.intercept()},
                                        theirs.coefficients().toArray()),
                                within(1e-3));
                System.out.printf(
                        "round %d: MLlib %.1f s, mgc %.1f s, %.2fx%n",
                        round,
                        (end - middle) / 1e9,
                        (middle - start) / 1e9,
                        (double) (end - middle) / (middle - start));
            }
        }
    }
}
