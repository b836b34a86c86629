package org.mg.tests.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Files that pandas, NumPy, PyTorch and the safetensors package write, and that they read back. */
@Tag("peers")
class PythonFilesTest {
    @TempDir
    Path folder;

    private void python(String script) throws Exception {
        String imports = "import numpy as np, pandas as pd, safetensors.numpy as st\n";
        Run.of(Outcome.ofProcess(folder, Map.of(), List.of(System.getProperty("mg.python"), "-c", imports + script)))
                .succeeded();
    }

    private Run run(String source) throws IOException {
        return Run.mgc("run", Files.writeString(folder.resolve("p.mg"), source));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv     | to_csv(path)
            a.csv.gz  | to_csv(path, index=False, na_rep="NA")
            a.txt     | to_csv(path, sep=";", decimal=",", encoding="cp1252", date_format="%d.%m.%Y %H:%M")
            a.tsv     | to_csv(path, sep="\\t", encoding="utf-16", quoting=1)
            a.parquet | to_parquet(path)
            a.parquet | astype({"kind": "category", "count": "UInt32"}).to_parquet(path, compression="zstd")
            a.parquet | to_parquet(path, compression="gzip", row_group_size=2)
            """)
    void aDataFrameMakesTheRoundTrip(String name, String write) throws Exception {
        String frame = """
                frame = pd.DataFrame({
                    "kind": ["wren", 'é, "b"\\nc', None, "wren"],
                    "mass": [0.1 + 0.2, np.nan, -1e-300, 1e22],
                    "count": [1, 2, 4000000000, 4],
                    "seen": pd.to_datetime(["2024-02-29 06:00", None, "1969-12-31 00:00", "2000-01-13 18:00"]),
                    "ringed": [True, False, True, True]}, index=[7, 3, 9, 1])
                """;
        python(frame + "path = '" + name + "'\nframe." + write);
        run("save \"back.csv\", table(\"" + name + "\")").succeeded();
        python(frame + """
                frame["seen"] = (frame.seen - pd.Timestamp(0)) / pd.Timedelta(days=1)
                expected = frame.reset_index(drop=True).astype({"count": float, "ringed": float}).fillna(np.nan)
                pd.testing.assert_frame_equal(pd.read_csv("back.csv", float_precision="round_trip"), expected, check_exact=True)
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.npz         | np.savez(path, **arrays)            | np.load(path)
            a.npz         | np.savez_compressed(path, **arrays) | np.load(path)
            a.safetensors | st.save_file(arrays, path, {"a": '}"'}) | st.load_file(path)
            """)
    void arraysMakeTheRoundTrip(String name, String write, String read) throws Exception {
        String arrays = """
                big = np.random.default_rng(1).normal(size=(300, 400))
                arrays = {"net.0.w": big, "net.é😀": np.zeros((0, 2)), "step": np.array(7)}
                arrays |= {"as." + kind: np.array([0, 1, 100]).astype(kind) for kind in "? u1 i1 u2 i2 u4 i4 u8 i8 f2 f4".split()}
                """;
        python(arrays + "path = '" + name + "'\n" + write);
        run("save \"out/" + name + "\", -load(\"" + name + "\")").succeeded();
        python(arrays + "path = 'out/" + name + "'\nback = " + read + """

                assert set(back) == set(arrays)
                for name, array in arrays.items():
                    np.testing.assert_array_equal(back[name], -array.astype(float), strict=True)
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"float32", "float16", "bfloat16"})
    void pytorchsWeightsGivePytorchsOutputs(String type) throws Exception {
        python("""
                import torch, safetensors.torch
                torch.manual_seed(1)
                model = torch.nn.Sequential(torch.nn.Linear(3, 8), torch.nn.Tanh(), torch.nn.Linear(8, 2)).to(torch.%s)
                safetensors.torch.save_file(model.state_dict(), "model.safetensors")
                x = torch.randn(5, 3, dtype=torch.float64)
                np.savez("trial.npz", x=x.numpy(), y=model.double()(x).detach().numpy())
                """.formatted(type));
        run("""
                def linear(layer, x) = x @ transpose(layer.weight) + [layer.bias]
                let model = load("model.safetensors")
                let trial = load("trial.npz")
                assert close(linear(model["2"], tanh(linear(model["0"], trial.x))), trial.y, 1e-14)
                """).succeeded();
    }

    @Test
    void aDamagedParquetFileIsRefused() throws Exception {
        python("pd.DataFrame({'a': [1.5, 2], 'b': ['x', 'y'], 'c': [[1], [2]]}).to_parquet('a.parquet')");
        assertThat(run("print table(\"a.parquet\").a").out()).isEqualTo("[1.5, 2]\n");
        assertThat(run("print sum(table(\"a.parquet\").c)").err()).contains("no number, date or text");
        byte[] whole = Files.readAllBytes(folder.resolve("a.parquet"));
        Path program = Files.writeString(folder.resolve("p.mg"), "print table(\"a.parquet\")");
        for (int position = 0; position < whole.length; position += 7) {
            byte[] changed = whole.clone();
            changed[position] ^= (byte) 0xc5;
            Files.write(folder.resolve("a.parquet"), changed);
            Run check = Run.mgc("check", program);
            assertThat(check.status()).as("byte %s: %s", position, check.err()).isIn(0, 1);
        }
        Files.write(folder.resolve("a.parquet"), Arrays.copyOf(whole, whole.length / 2));
        assertThat(Run.mgc("check", program).err()).contains("cannot load 'a.parquet'");
    }
}
