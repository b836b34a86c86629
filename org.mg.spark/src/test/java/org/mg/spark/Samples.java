package org.mg.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.mg.runtime.api.Program;

/** Rows for a logistic regression, as Parquet files. */
record Samples(Dataset<Row> rows, List<String> names) {
    static Program model() throws IOException {
        return Program.read(Path.of(System.getProperty("mg.checkout"), "examples/spark/logistic.mg"));
    }

    /** The true weights are -0.5, and then 1, -1/2, 1/3 and so on. */
    static Samples write(SparkSession spark, Path folder, long count, int features) {
        List<String> names =
                IntStream.rangeClosed(1, features).mapToObj(i -> "x" + i).toList();
        String logit = IntStream.rangeClosed(1, features)
                .mapToObj(i -> (i % 2 == 0 ? " - x" : " + x") + i + " / " + i)
                .collect(Collectors.joining("", "-0.5", ""));
        spark.range(0, count, 1, 4)
                .selectExpr(IntStream.rangeClosed(1, features)
                        .mapToObj(i -> "randn(" + 100 * i + ") as x" + i)
                        .toArray(String[]::new))
                .selectExpr("*", "cast(rand(7) < 1 / (1 + exp(-(" + logit + "))) as int) as label")
                .write()
                .parquet(folder.toString());
        return new Samples(spark.read().parquet(folder.toString()), names);
    }

    String[] features() {
        return names.toArray(String[]::new);
    }
}
