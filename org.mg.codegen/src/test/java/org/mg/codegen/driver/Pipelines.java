package org.mg.codegen.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.machine.Cpus;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;

/** Takes a program's text through the passes, with the IR verified after each. */
public final class Pipelines {
    private Pipelines() {}

    public static Pipeline pipeline(String source, boolean fuses, boolean folds) {
        CheckedProgram checked = FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source));
        assertThat(checked.errors()).isEmpty();
        Options options = new Options(3, false, fuses, folds, true, Cpus.AVX2, Gpu.SM_80);
        return new Pipeline(checked, Entries.BOTH, options);
    }

    public static Pipeline pipeline(String source) {
        return pipeline(source, true, true);
    }

    public static Pipeline def(String body) {
        return pipeline("def f(a: tensor[?x?], b: tensor[?x?]) = " + body);
    }

    public static List<Op> ops(Program program, Class<? extends OpKind> kind) {
        List<Op> ops = new ArrayList<>();
        program.functions().forEach(function -> function.body().walk(ops::add));
        return ops.stream().filter(op -> kind.isInstance(op.kind())).toList();
    }

    public static long count(Program program, Class<? extends OpKind> kind) {
        return ops(program, kind).size();
    }
}
