package org.mg.dsl.check.builtins;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.data.Format;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Expr;

/** A call that reads a file: of {@code load}, {@code table} or {@code load_bytes}. */
public record DataRequest(Arguments call, Expr.Text path, Optional<Expr.Text> header) {
    public static DataRequest of(Arguments call) {
        return new DataRequest(
                call,
                call.text(0, "a path"),
                call.count() > 1 ? Optional.of(call.text(1, "'header' or 'no header'")) : Optional.empty());
    }

    /** Refuses those that nothing reads. */
    Format format() {
        Format format = Format.of(path.value());
        if (format == Format.PICKLE) {
            throw refusal("it is a pickle, which can run any code when it is read")
                    .hint("convert it in Python:\nimport torch, safetensors.torch\n"
                            + "safetensors.torch.save_file(torch.load(\"%s\"), \"%s\")"
                                    .formatted(path.value(), path.value().replaceFirst("\\w+$", "safetensors")));
        } else if (format == Format.FOREIGN) {
            throw refusal("." + Format.ending(path.value()) + " files are not read")
                    .hint("save it as .csv, .parquet, .npy, .npz or .safetensors; only .gz is unpacked");
        } else if (format != Format.TEXT && header.isPresent()) {
            throw new Rejection(
                    Problem.ARGUMENT_COUNT,
                    header.get().span(),
                    call.name() + ": a ." + Format.ending(path.value())
                            + " file has no row of names, so give only its path");
        }
        return format;
    }

    Path file() {
        return call.folder().inputs().locate(path, Problem.DATA_FILE);
    }

    /** As the program will open it. */
    String pathAtRunTime() {
        return Inputs.spelled(call.folder().fromMain().resolve(Inputs.parse(path, Problem.DATA_FILE)));
    }

    /** @param reason why the file is of no use for this call */
    StoredTable table(Function<UnreadableFileException, String> reason) {
        return stored(new TableCache.AsTable(header.map(this::stated).orElse(Header.UNSTATED)), reason);
    }

    StoredTable stored(TableCache.Reading reading, Function<UnreadableFileException, String> reason) {
        try {
            StoredTable stored = call.folder().inputs().table(file(), reading);
            if (!stored.table().remarks().isEmpty()) {
                call.out()
                        .reporter()
                        .note(new Fact.Remark(
                                call.span(), String.join(" ", stored.table().remarks())));
            }
            return stored;
        } catch (UnreadableFileException e) {
            Rejection error = refusal(reason.apply(e));
            throw Files.exists(file())
                    ? error
                    : error.hint("it is read when compiling; for a file that the program saves, use .npy or .npz");
        }
    }

    /** The table's values, with a row for each of its rows. */
    Variable matrix(StoredTable stored) {
        Operation.Stored values = new Operation.Stored(stored);
        call.folder().inputs().savedTables().noteLoad(values, path, file());
        return call.compute(
                values,
                Shape.ofSizes(stored.table().rows(), stored.table().columns().size()));
    }

    private Header stated(Expr.Text option) {
        return switch (option.value()) {
            case "header" -> Header.PRESENT;
            case "no header" -> Header.ABSENT;
            default ->
                throw new Rejection(
                        Problem.WRONG_KIND,
                        option.span(),
                        call.name() + ": expected \"header\" or \"no header\", not \"" + option.value() + "\"");
        };
    }

    Rejection refusal(String reason) {
        return new Rejection(Problem.DATA_FILE, path.span(), "cannot load '" + path.value() + "': " + reason);
    }
}
