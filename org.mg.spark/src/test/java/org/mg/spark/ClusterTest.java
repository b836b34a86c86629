package org.mg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.Tensor;

/** The example on a real cluster, against one call on all the rows. */
class ClusterTest {
    @Test
    @Timeout(600)
    void trainsAsOneMachineDoesAlsoIfAnExecutorIsKilled(@TempDir Path folder) throws Exception {
        Program model = Samples.model();
        try (Cluster cluster = new Cluster(folder.resolve("spark"), "-XX:TieredStopAtLevel=1")) {
            Samples samples = Samples.write(cluster.session(), folder.resolve("rows"), 40_000, 3);
            double[] undisturbed = Train.fit(model, samples.rows(), "label", samples.features())
                    .toArray();
            assertThat(undisturbed)
                    .containsExactly(onOneMachine(model, samples.rows().collectAsList()), within(1e-10));
            assertThat(undisturbed).containsExactly(new double[] {-0.5, 1, -0.5, 1 / 3.0}, within(0.05));

            AtomicInteger tasks = new AtomicInteger();
            CountDownLatch lost = new CountDownLatch(1);
            ProcessHandle victim = cluster.executor();
            cluster.session().sparkContext().addSparkListener(new SparkListener() {
                @Override
                public void onTaskStart(SparkListenerTaskStart started) {
                    if (tasks.incrementAndGet() == 4) {
                        victim.destroyForcibly();
                    }
                }

                @Override
                public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
                    lost.countDown();
                }
            });
            double[] disturbed = Train.fit(model, samples.rows(), "label", samples.features())
                    .toArray();

            assertThat(lost.getCount()).as("executors still to be lost").isZero();
            assertThat(disturbed).containsExactly(undisturbed);
        }
    }

    private static double[] onOneMachine(Program model, List<Row> rows) {
        Tensor x = Tensor.of(
                rows.stream()
                        .flatMapToDouble(row -> IntStream.range(0, 3).mapToDouble(row::getDouble))
                        .toArray(),
                rows.size(),
                3);
        Tensor y = Tensor.of(rows.stream().mapToDouble(row -> row.getInt(3)).toArray(), rows.size());
        Tensor weights = Tensor.of(new double[4], 4);
        try (Library terms = model.specialise("terms", List.of("tensor[4]", "tensor[n x 3]", "tensor[n]"))
                        .compile();
                Library driver = model.compile()) {
            for (int step = 0; step < 10; step++) {
                List<Tensor> sums = terms.def("terms").call(weights, x, y);
                weights = driver.def("newton_step")
                        .call(weights, sums.get(1), sums.get(2))
                        .getFirst();
            }
        }
        return weights.toArray();
    }
}
