package org.mg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.runtime.api.CompileException;
import org.mg.runtime.api.Fields;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.Tensor;

class SparkDefTest {
    private static final Program PROGRAM = Program.of("""
            def score(p, x, v) {
              return einsum("nk,k->n", x, p.w) + p.b, {twice: 2 * v}
            }
            def totals(x: tensor[n], by: tensor[]) {
              return {sum: by * sum(x), rows: sum(ones(n))}, max(x)
            }
            def same(x) = x
            """);
    private static final Fields LINE =
            Fields.of("w", Tensor.of(new double[] {10, 100}, 2)).with("b", Tensor.of(0.5));

    private static SparkSession spark;
    private static Dataset<Row> people;

    @BeforeAll
    static void start(@TempDir Path folder) {
        spark = Cluster.builder(folder).master("local[2]").getOrCreate();
        people = spark.sql("""
                select * from values ('a', 1, true, array(1.5, null)), ('b', null, false, null), ('c', 3, false, array(0, 1))
                as people(name, `age.years`, member, marks)""");
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Map<String, Input> inputs(Input x, Input v) {
        return Map.of("p", Input.value(LINE), "x", x, "v", v);
    }

    @Test
    void appendsColumnsAndReadsNullAsNan() {
        Dataset<Row> scored = SparkDef.of(
                        PROGRAM, "score", people, inputs(Input.columns("age.years", "member"), Input.array("marks", 2)))
                .appendAs("score", "twice");

        assertThat(scored.columns()).containsExactly("name", "age.years", "member", "marks", "score", "twice");
        assertThat(scored.drop("marks").collectAsList())
                .map(row -> List.of(row.get(0), String.valueOf(row.get(1)), row.get(3), row.getList(4))
                        .toString())
                .containsExactly("[a, 1, 110.5, [3.0, NaN]]", "[b, null, NaN, [NaN, NaN]]", "[c, 3, 30.5, [0.0, 2.0]]");
    }

    @Test
    void sumsOverManyPartitionsOfWhichSomeAreEmpty() {
        Dataset<?> numbers = spark.range(0, 100_000, 1, 70).where("id < 90000");
        SparkDef totals = SparkDef.of(
                PROGRAM, "totals", numbers, Map.of("x", Input.column("id"), "by", Input.value(Tensor.of(1))));
        Fields sums = totals.with("by", Tensor.of(2)).sum().getFirst().asFields();

        assertThat(sums.tensor("sum").get()).isEqualTo(90_000.0 * 89_999);
        assertThat(sums.tensor("rows").get()).isEqualTo(90_000);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> totals.with("by", LINE))
                .withMessageContaining("where tensor[] is needed");
    }

    @Test
    void readsAPartitionOnlyAsFarAsItsRowsAreNeeded() {
        Dataset<?> endless = spark.range(0, Long.MAX_VALUE / 2, 1, 1);
        assertThat(SparkDef.of(PROGRAM, "same", endless, Map.of("x", Input.column("id")))
                        .appendAs("copy")
                        .takeAsList(5000))
                .last()
                .isEqualTo(RowFactory.create(4999L, 4999.0));
    }

    @Test
    void refusesOnTheDriverBeforeAnyJob() {
        spark.sparkContext().setJobGroup("refusals", "", false);
        Input marks = Input.array("marks", 2);
        SparkDef same = SparkDef.of(PROGRAM, "same", people, Map.of("x", marks));

        assertThatExceptionOfType(CompileException.class)
                .isThrownBy(() -> SparkDef.of(PROGRAM, "score", people, inputs(Input.columns("member"), marks)))
                .withMessageContaining("rows x 1");
        assertRefused(
                () -> SparkDef.of(PROGRAM, "score", people, inputs(Input.columns("age"), marks)),
                "no column 'age' among [name,");
        assertRefused(
                () -> SparkDef.of(PROGRAM, "score", people, inputs(Input.columns("name"), marks)),
                "'name' is string, where a number");
        assertRefused(
                () -> SparkDef.of(PROGRAM, "same", people, Map.of("x", Input.array("member", 1))),
                "where an array of numbers");
        assertRefused(() -> SparkDef.of(PROGRAM, "same", people, Map.of("y", marks)), "same takes [x], not [y]");
        assertRefused(same::sum, "result 1 has shape rows x 2");
        assertRefused(() -> same.appendAs("Name"), "a column 'Name' already");
        assertRefused(() -> same.appendAs("a", "b"), "needs 1 names");
        assertThat(spark.sparkContext().statusTracker().getJobIdsForGroup("refusals"))
                .isEmpty();
        spark.sparkContext().clearJobGroup();
    }

    private static void assertRefused(ThrowingCallable work, String message) {
        assertThatIllegalArgumentException().isThrownBy(work).withMessageContaining(message);
    }

    @Test
    void anArrayOfAnotherLengthFailsItsTask() {
        SparkDef same = SparkDef.of(PROGRAM, "same", people, Map.of("x", Input.array("marks", 3)));
        assertThatException()
                .isThrownBy(() -> same.appendAs("copy").collectAsList())
                .withMessageContaining("column 'marks' has an array of 2 elements, where 3 are needed");
    }
}
