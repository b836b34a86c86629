package org.mg.spark;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Adds results up in an order that depends only on the partitions, so that a task which is run again changes no bit. */
final class Totals {
    /** The most sums that one machine receives. */
    private static final int FAN_IN = 32;

    private Totals() {}

    /** Nothing if there are no rows. */
    static Optional<List<Packed>> of(JavaRDD<List<Packed>> results) {
        JavaRDD<List<Packed>> sums =
                results.mapPartitions(each -> sum(each).stream().iterator());
        while (sums.getNumPartitions() > FAN_IN) {
            sums = inGroups(sums);
        }
        return sum(sums.collect().iterator());
    }

    private static JavaRDD<List<Packed>> inGroups(JavaRDD<List<Packed>> sums) {
        return JavaPairRDD.fromJavaRDD(sums.mapPartitionsWithIndex(
                        (index, sum) -> Iterators.transform(sum, each -> new Tuple2<>(index, each)), false))
                .repartitionAndSortWithinPartitions(new ByGroup(Math.ceilDiv(sums.getNumPartitions(), FAN_IN)))
                .values()
                .mapPartitions(each -> sum(each).stream().iterator());
    }

    private static final class ByGroup extends Partitioner {
        private static final long serialVersionUID = 1;
        private final int groups;

        ByGroup(int groups) {
            this.groups = groups;
        }

        @Override
        public int numPartitions() {
            return groups;
        }

        @Override
        public int getPartition(Object index) {
            return (Integer) index / FAN_IN;
        }
    }

    /** Into the first, which nothing else reads. */
    private static Optional<List<Packed>> sum(Iterator<List<Packed>> terms) {
        if (!terms.hasNext()) {
            return Optional.empty();
        }
        List<Packed> total = terms.next();
        terms.forEachRemaining(term -> Streams.forEachPair(
                total.stream().flatMap(Packed::tensors),
                term.stream().flatMap(Packed::tensors),
                (sum, more) -> Arrays.setAll(sum.values(), i -> sum.values()[i] + more.values()[i])));
        return Optional.of(total);
    }
}
