package org.mg.tests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.backend.host.Placement;
import org.mg.gpu.DeviceException;
import org.mg.simulator.Simulator;
import org.mg.tests.gpucheck.Case;
import org.mg.tests.support.Run;

/** What a GPU program's host asks of its device. */
class GpuHostTest {
    private static final String TRAINING = """
            def step(w: tensor[?x?]) = w @ [[0.5, 0.25], [0.25, 0.5]]
            let w = [[1, 2], [3, 4], [5, 6]]
            for i in range(%s) {
              let w = step(w) - 0.01 * grad(sum(tanh(w[:i %% 3 + 1])), w) + [[1, 0]]
            }
            print w
            """;

    /** Asserts too that the device is left empty. */
    private static WatchedDevice likeTheInterpreter(String source, WatchedDevice device) throws Exception {
        Run run = device.run(source);
        Run expected = Run.program(source, "--device reference");
        assertThat(run.err()).isEqualTo(expected.err());
        run.assertPrints(expected.prints());
        assertThat(device.simulator.liveAllocations()).isZero();
        return device;
    }

    private static WatchedDevice likeTheInterpreter(String source, Placement placement) throws Exception {
        return likeTheInterpreter(source, new WatchedDevice(placement));
    }

    static List<Case> cases() throws Exception {
        return Case.under(Path.of("src/test/resources/cases"));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("cases")
    void aCaseLeavesNoMemoryOnTheDevice(Case each) throws Exception {
        WatchedDevice device = new WatchedDevice(Placement.GPU);
        Run run = device.run(each.file(".mg"));
        assertThat(run.outcome().difference(each.expected())).isEmpty();
        assertThat(device.simulator.liveAllocations()).isZero();
    }

    @Test
    void furtherIterationsOnlyLaunchKernels() throws Exception {
        WatchedDevice few = likeTheInterpreter(TRAINING.formatted(6), Placement.GPU);
        WatchedDevice many = likeTheInterpreter(TRAINING.formatted(60), Placement.GPU);
        assertThat(many.modules).isOne();
        assertThat(many.kernelsSought).isNotEmpty().doesNotHaveDuplicates();
        assertThat(many.uploads).containsExactlyInAnyOrder(48L, 32L, 16L);
        assertThat(many.downloads).containsExactly(48L);
        assertThat(many.allocations).isEqualTo(few.allocations);
    }

    @Test
    void withoutThePoolEachIterationFreesWhatItTakes() throws Exception {
        WatchedDevice few = likeTheInterpreter(TRAINING.formatted(6), Placement.SIMULATOR);
        WatchedDevice many = likeTheInterpreter(TRAINING.formatted(60), Placement.SIMULATOR);
        assertThat(many.allocations).hasSizeGreaterThan(few.allocations.size());
        assertThat(many.mostAllocated).isEqualTo(few.mostAllocated);
    }

    private static String growing(int from, int step, int iterations) {
        return """
                let total = sum([0])
                for i in range(%s) {
                  let v = uniform(i, %s + %s * i)
                  let total = total + sum(v / max(v))
                }
                print total
                """.formatted(iterations, from, step);
    }

    @Test
    void aTensorThatGrowsSeldomNeedsNewMemory() throws Exception {
        assertThat(likeTheInterpreter(growing(512, 1, 200), Placement.GPU).allocations)
                .hasSizeLessThan(20);
    }

    @Test
    void thePoolGivesWayWhenTheDeviceIsFull() throws Exception {
        WatchedDevice device = new WatchedDevice(Placement.GPU, new Simulator(100_000));
        likeTheInterpreter(growing(1000, 1000, 8), device);
        assertThat(device.allocations.stream().mapToLong(Long::longValue).sum()).isGreaterThan(200_000);
    }

    @ParameterizedTest
    @EnumSource(names = {"GPU", "SIMULATOR"})
    void aLackOfMemoryNamesTheTensor(Placement placement) throws Exception {
        WatchedDevice device = new WatchedDevice(placement, new Simulator(100_000));
        Run run = device.run(growing(1000, 20_000, 2));
        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("mg.alloc: not enough memory"),
                        line -> assertThat(line).contains(".mg:3:11: a tensor of 21000 elements"),
                        line -> assertThat(line).contains("in the loop at"),
                        line -> assertThat(line).contains("the simulator is out of memory", "use smaller tensors"));
        assertThat(device.simulator.liveAllocations()).isZero();
    }

    private static String lookUp(String index) {
        return "print sum(take([5, 6, 7], put(put(arange(1000) %% 3, 900, %1$s), 950, minimum(%1$s, 2 * %1$s))))"
                .formatted(index);
    }

    @Test
    void aLaunchThatLacksMemoryGetsThePools() throws Exception {
        String source =
                "for i in range(4) {\n  print uniform(1, 900 * (i + 1))[:i + 1] * 2\n  print uniform(2, 900 * (i + 1))\n}";
        List<Integer> allocatedAtLaunch = new ArrayList<>();
        WatchedDevice crowded = new WatchedDevice(Placement.GPU) {
            @Override
            public LoadedModule load(String ptx) {
                LoadedModule module = super.load(ptx);
                return name -> (grid, block, parameters) -> {
                    allocatedAtLaunch.add(simulator.liveAllocations());
                    if (allocatedAtLaunch.size() == 7) {
                        throw new DeviceException(DeviceException.Kind.OUT_OF_MEMORY, "no room for the stacks");
                    }
                    module.kernel(name).launch(grid, block, parameters);
                };
            }
        };

        crowded.run(source)
                .succeeded()
                .assertPrints(Run.program(source, "--device reference").prints());
        assertThat(allocatedAtLaunch.get(7)).isLessThan(allocatedAtLaunch.get(6));
    }

    @Test
    void indicesThatALoopKeepsAreFetchedOnce() throws Exception {
        String source = """
                let labels = floor(uniform(1, 5) * 3)
                let w = [1, 2, 3]
                for i in range(4) {
                  let w = w + sum(take(w, labels)) + sum(take(w, [0, 1] * (i % 3)))
                }
                print w
                """;

        assertThat(likeTheInterpreter(source, Placement.GPU).downloads).containsExactly(40L, 16L, 16L, 16L, 16L, 24L);
        likeTheInterpreter(source.replace("* 3)", "* 30)"), Placement.GPU);
    }

    @Test
    void aBranchOnSizesAndParamsDoesNotWait() throws Exception {
        String source = """
                param every = 2.5
                let w = uniform(1, 3)
                for step in range(9) {
                  if step % 4 == 0 and floor(step / every) != 1 {
                    let w = w * 2
                  }
                  let w = w + step / every
                }
                print w
                """;
        assertThat(likeTheInterpreter(source, Placement.GPU).downloads).containsExactly(24L);
    }

    @Test
    void anOptimisersStepIsOneLaunchForAllTensors() {
        String source = """
                let p = {a: uniform(1, 3, 5), b: uniform(2, 700), c: uniform(3, 2, 2, 2)}
                let speed = p / 2
                for _ in range(%s) {
                  let speed = 0.9 * speed + sin(p)
                  let p = p - 0.1 * speed
                }
                print flatten(p), flatten(speed)
                """;
        Run.assertAgreesWithReference(source.formatted(3), "--device sim");
        assertThat(launches(source.formatted(13)) - launches(source.formatted(3)))
                .isEqualTo(10);
    }

    @Test
    void aModelsLoopRunsForwardOnceForItsLossAndItsGradient() {
        String model = """
                let w = uniform(1, 4, 4)
                def model(w) {
                  let x = w
                  for _ in range(20) {
                    let x = tanh(x @ w)
                  }
                  return x
                }
                let loss = sum(model(w))
                """;
        assertThat(launches(model + "print loss, grad(loss, w)"))
                .isLessThan(launches(model + "print grad(loss, w)") + 5);
    }

    private static long launches(String source) {
        return SimulatorTotals.of(Run.program(source, "--device sim --stats")).launches();
    }

    @Test
    void manyIndicesAreCheckedOnTheDevice() throws Exception {
        assertThat(likeTheInterpreter(lookUp("1"), Placement.SIMULATOR).downloads)
                .containsExactly(8L, 8L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "-1", "0.75", "nan", "inf"})
    void aBadIndexAmongManyIsNamed(String index) throws Exception {
        assertThat(likeTheInterpreter(lookUp(index), Placement.SIMULATOR).downloads)
                .containsExactly(8L, 8000L);
    }

    @Test
    void emptyTensorsAndFiles(@TempDir Path folder) throws Exception {
        likeTheInterpreter("""
                for i in range(2) {
                  print take([5, 6], zeros(i)), sum(ones(i, 3) @ ones(3, i)), ones(2, i) @ ones(i, 2)
                }
                save "%1$s", uniform(1, 2, 3) * 2
                let m: tensor[n x 3] = load("%1$s")
                print m + n
                """.formatted(folder.resolve("m.npy")), Placement.SIMULATOR);
    }

    @Test
    void aLongRowOfLaunchesRunsFromATable() throws Exception {
        String source = IntStream.range(0, 2100)
                .mapToObj(_ -> "let a = a @ b\n")
                .collect(Collectors.joining("", "let a = uniform(1, 2, 2)\nlet b = [[0, 1], [-1, 0]]\n", "print a"));
        assertThat(Run.mgc("llvm", "--device", "cuda", Run.written(source)).out())
                .contains("@mgrt_replay(");
        likeTheInterpreter(source, Placement.SIMULATOR);
    }

    @Test
    void aFaultNamesItsLine(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("my größe.mg"), "let a = [1, 2, 3]\n\nprint exp(a)\n");
        WatchedDevice forgetful = new WatchedDevice(Placement.SIMULATOR) {
            @Override
            public void copyToDevice(long destination, MemorySegment source) {}
        };
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(() -> forgetful.run(file))
                .withMessageContainingAll("in kernel main_kernel_0", "my größe.mg:3:");
        assertThat(forgetful.simulator.liveAllocations()).isZero();
    }

    @Test
    void theHostDoesNoArithmeticOnTensors() {
        String[] modules = Run.mgc(
                        "llvm",
                        "--device",
                        "cuda",
                        Run.written("def f(a: tensor[9x9]) = softmax(a @ a, 1)\nprint f(uniform(1, 9, 9))"))
                .succeeded()
                .out()
                .split("(?m)^;--- (host|kernels)\\.ll\n", -1);
        String arithmetic = "= f(add|sub|mul|div) |@llvm\\.fm";
        assertThat(modules).hasSize(3);
        assertThat(modules[1])
                .contains("@mgpuModuleLoadJIT(", "@mgpuMemAlloc(", "@mgpuLaunchKernel(", "@mgpuMemcpy(", "@f_0.host(")
                .doesNotContainPattern(arithmetic);
        assertThat(modules[2]).contains("nvptx64", "define ptx_kernel").containsPattern(arithmetic);
    }

    @Test
    void statisticsGoToStandardError() {
        Run run = Run.program("for i in range(3) {\n  print [1, 2] * i\n}", "--device sim --stats")
                .succeeded();
        assertThat(run.tensors()).hasSize(3);
        assertThat(run.err()).contains("not timings").containsPattern("(?m)^total +3 +48 +48 ");
    }
}
