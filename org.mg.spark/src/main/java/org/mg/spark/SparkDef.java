package org.mg.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.mg.runtime.api.Bundle;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.Value;

/**
 * A def whose parameters are bound to the columns of a Dataset, and to values. It is checked and compiled on the driver, and
 * called on the executors, for one batch of rows at a time. How the rows fall into batches is not defined. It never changes.
 */
public final class SparkDef {
    /** What all the variants that {@link #with} makes share. */
    private record Plan(
            Dataset<?> data,
            String name,
            List<String> parameters,
            Batching batching,
            List<Column> selection,
            SequencedMap<String, List<String>> results,
            Broadcast<Bundle> code,
            Supplier<JavaRDD<List<Packed>>> batches) {}

    private final Plan plan;
    private final Map<String, Packed> values;

    private SparkDef(Plan plan, Map<String, Packed> values) {
        this.plan = plan;
        this.values = Map.copyOf(values);
    }

    /**
     * Starts no job. The def may be generic.
     *
     * @param inputs for each parameter, by its name
     * @throws IllegalArgumentException if the names are not the def's parameters, or a column is missing or holds no numbers
     * @throws org.mg.runtime.api.CompileException if the def cannot take such shapes
     */
    public static SparkDef of(Program program, String def, Dataset<?> data, Map<String, Input> inputs) {
        List<String> parameters = program.parameters(def);
        checkArgument(
                Set.copyOf(parameters).equals(inputs.keySet()),
                "%s takes %s, not %s",
                def,
                parameters,
                new TreeSet<>(inputs.keySet()));
        Map<String, Packed> values = new HashMap<>();
        List<Batching.Part> parts = new ArrayList<>();
        List<String> types = new ArrayList<>();
        for (String parameter : parameters) {
            Input input = requireNonNull(inputs.get(parameter));
            if (input instanceof Input.Fixed(Value value)) {
                Packed packed = Packed.of(value);
                values.put(parameter, packed);
                types.add(packed.type());
            } else {
                parts.add(Batching.Part.of(input).orElseThrow());
                types.add(parts.getLast().type());
            }
        }
        checkArgument(!parts.isEmpty(), "no parameter of %s is given a column", def);
        Batching batching = new Batching(List.copyOf(parts));
        List<Column> selection = batching.selection(data);
        Program specialised = program.specialise(def, types);
        return new SparkDef(
                new Plan(
                        data,
                        def,
                        List.copyOf(parameters),
                        batching,
                        selection,
                        specialised.resultShapes(def),
                        context(data).broadcast(specialised.bundle()),
                        Suppliers.memoize(() -> data.select(selection.toArray(Column[]::new))
                                .javaRDD()
                                .mapPartitions(
                                        rows -> Iterators.transform(batching.batches(rows), batching::tensors)))),
                values);
    }

    private static JavaSparkContext context(Dataset<?> data) {
        return JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext());
    }

    /** The same with another value of the same shapes, which needs no new compile. */
    public SparkDef with(String parameter, Value value) {
        Packed old = values.get(parameter);
        Packed packed = Packed.of(value);
        if (old == null || !old.type().equals(packed.type())) {
            throw new IllegalArgumentException(plan.name + ": argument '" + parameter + "' "
                    + (old == null
                            ? "was not given a value"
                            : "is " + packed.type() + ", where " + old.type() + " is needed"));
        }
        Map<String, Packed> changed = new HashMap<>(values);
        changed.put(parameter, packed);
        return new SparkDef(plan, changed);
    }

    /** Keeps the batches for later {@link #sum}s, of {@link #with}'s variants too: in memory, and on disk where that is full. */
    public SparkDef cache() {
        plan.batches.get().persist(StorageLevel.MEMORY_AND_DISK());
        return this;
    }

    public void uncache() {
        plan.batches.get().unpersist(false);
    }

    /**
     * Adds up the def's results over all batches, in f64. So a def should give a sum over its rows, not a mean.
     *
     * @throws IllegalArgumentException if a result's shape depends on the batch
     * @throws NoSuchElementException if there are no rows
     */
    public List<Value> sum() {
        plan.results.forEach((path, dims) -> checkArgument(
                dims.stream().allMatch(SparkDef::isWritten),
                "%s: %s has shape %s, which may differ from batch to batch, so it cannot be summed",
                plan.name,
                path,
                String.join(" x ", dims)));
        Caller caller = caller();
        try {
            return Totals.of(plan.batches.get().map(caller::call))
                    .orElseThrow(() -> new NoSuchElementException(plan.name + " has no rows to sum over"))
                    .stream()
                    .map(Packed::value)
                    .toList();
        } finally {
            caller.values().unpersist(false);
        }
    }

    private static boolean isWritten(String dim) {
        return dim.chars().allMatch(Character::isDigit);
    }

    /**
     * The data with a new column for each tensor that the def gives: of doubles for a {@code tensor[rows]}, and of arrays for a
     * {@code tensor[rows x k]}. Like any transformation, it runs when it is needed.
     *
     * @throws IllegalArgumentException if a result has another shape, or the names do not suit
     */
    public Dataset<Row> appendAs(String... names) {
        checkArgument(
                names.length == plan.results.size(),
                "%s gives %s, so it needs %s names",
                plan.name,
                plan.results.keySet(),
                plan.results.size());
        StructType schema = plan.data.schema();
        Iterator<String> next = List.of(names).iterator();
        for (Map.Entry<String, List<String>> result : plan.results.entrySet()) {
            List<String> dims = result.getValue();
            String name = next.next();
            checkArgument(
                    dims.size() <= 2
                            && dims.indexOf(Batching.ROWS) == 0
                            && dims.stream().skip(1).allMatch(SparkDef::isWritten),
                    "%s: %s has shape [%s], where a column needs [rows] or [rows x k]",
                    plan.name,
                    result.getKey(),
                    String.join(" x ", dims));
            checkArgument(
                    Stream.of(schema.fieldNames()).noneMatch(name::equalsIgnoreCase),
                    "there is a column '%s' already",
                    name);
            schema = schema.add(
                    name,
                    dims.size() == 1 ? DataTypes.DoubleType : DataTypes.createArrayType(DataTypes.DoubleType, false),
                    false);
        }
        Batching batching = plan.batching;
        Caller caller = caller();
        int selected = plan.selection.size();
        return plan.data
                .select(Stream.concat(plan.selection.stream(), Stream.of(plan.data.col("*")))
                        .toArray(Column[]::new))
                .mapPartitions(
                        (MapPartitionsFunction<Row, Row>) rows -> Iterators.concat(Iterators.transform(
                                batching.batches(rows),
                                batch -> extended(batch, selected, caller.call(batching.tensors(batch))))),
                        Encoders.row(schema));
    }

    /** Each row without its first columns, and with its part of each result. */
    private static Iterator<Row> extended(List<Row> rows, int dropped, List<Packed> results) {
        List<Packed.Dense> tensors = results.stream().flatMap(Packed::tensors).toList();
        return IntStream.range(0, rows.size())
                .mapToObj(i -> RowFactory.create(Stream.concat(
                                IntStream.range(dropped, rows.get(i).size()).mapToObj(rows.get(i)::get),
                                tensors.stream().map(tensor -> cell(tensor, i)))
                        .toArray()))
                .iterator();
    }

    private static Object cell(Packed.Dense tensor, int row) {
        if (tensor.shape().length == 1) {
            return tensor.values()[row];
        }
        int width = (int) tensor.shape()[1];
        return Arrays.copyOfRange(tensor.values(), row * width, (row + 1) * width);
    }

    private Caller caller() {
        return new Caller(plan.code, plan.parameters, context(plan.data).broadcast(values));
    }
}
