import nbclient
import nbformat

CELLS = {
    "load": "%load_ext mountaingoat",
    "define": "%%mg\nlet rate = 2\ndef f(x) = rate * x\ndef g(x) = x + 1",
    "redefine": "%%mg\nlet rate = 3\ndef f(x) = rate * x",
    "run": '%%mg\nprecision f32\nprint "größe", g(f([1, 2])), rate\nplot "<Growth>", f(arange(4))',
    "call": "print(f(2.0), g.grad()(5.0))",
    "wrong": "%%mg\nprint ones(2, 3) @ ones(2, 3)",
    "fail": '%%mg\nplot "so far", [1, 2]\nassert uniform(1, 2) > 1, "too small"',
}


def test_cells_in_a_real_kernel(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text) for text in CELLS.values()])
    nbclient.NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}

    assert outputs["load"] == outputs["define"] == outputs["redefine"] == []
    assert outputs["run"][0].text.startswith("größe [4, 7] 3\n")
    assert "&lt;Growth&gt;" in outputs["run"][-1].data["image/svg+xml"]
    assert "".join(output.text for output in outputs["call"]) == "6.0 1.0\n"
    (error,) = outputs["wrong"]
    assert error.ename == "CompileError"
    assert error.traceback[0].startswith("<cell>:2: error: cannot multiply")
    assert error.traceback[1] == "  2 | print ones(2, 3) @ ones(2, 3)"
    *_, picture, failure = outputs["fail"]
    assert "so far" in picture.data["image/svg+xml"]
    assert failure.ename == "RunError"
    assert "too small" in failure.evalue
