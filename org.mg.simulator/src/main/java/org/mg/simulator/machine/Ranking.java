package org.mg.simulator.machine;

import com.google.common.graph.Traverser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers a kernel's instructions in reverse postorder: both arms of a branch rank before their join, and a loop before
 * its exit. A warp always runs its lanes of lowest rank, so divergent lanes reconverge however the compiler laid the
 * code out.
 */
final class Ranking {
    private final List<List<Integer>> successors = new ArrayList<>();
    private final List<List<Integer>> predecessors = new ArrayList<>();

    private Ranking(List<DecodedInstruction> steps) {
        steps.forEach(_ -> predecessors.add(new ArrayList<>(1)));
        for (DecodedInstruction step : steps) {
            int index = successors.size();
            List<Integer> next = new ArrayList<>(1);
            step.targets().forEach(label -> next.add(label.step()));
            if (step.continues()) {
                next.add(index + 1);
            }
            next.forEach(successor -> predecessors.get(successor).add(index));
            successors.add(next);
        }
    }

    static int[] of(List<DecodedInstruction> steps) {
        Ranking ranking = new Ranking(steps);
        int[] depths = ranking.loopDepths(ranking.reversePostorder());
        // Reverse postorder ranks last what it visits first, so visit a loop's exit before its body.
        ranking.successors.forEach(next -> next.sort(Comparator.comparingInt(step -> depths[step])));
        return ranking.reversePostorder();
    }

    private int[] reversePostorder() {
        int[] ranks = new int[successors.size()];
        int rank = ranks.length;
        for (int step : Traverser.<Integer>forGraph(successors::get).depthFirstPostOrder(0)) {
            ranks[step] = rank--;
        }
        return ranks;
    }

    private int[] loopDepths(int[] ranks) {
        int[] depths = new int[ranks.length];
        IntStream.range(0, ranks.length)
                .filter(step -> predecessors.get(step).size() > 1)
                .forEach(header -> loopOf(header, ranks).stream().forEach(step -> depths[step]++));
        return depths;
    }

    /** The body of the loop with this header: the instructions that reach it without passing one of lower rank. */
    private BitSet loopOf(int header, int[] ranks) {
        BitSet body = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>(predecessors.get(header));
        while (!pending.isEmpty()) {
            int step = pending.pop();
            if (ranks[step] >= ranks[header] && !body.get(step)) {
                body.set(step);
                pending.addAll(predecessors.get(step));
            }
        }
        return body;
    }
}
