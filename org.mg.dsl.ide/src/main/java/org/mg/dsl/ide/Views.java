package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.backend.kernel.IndexBits;
import org.mg.codegen.backend.kernel.KernelAbi;
import org.mg.codegen.backend.llvm.PtxCache;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Listings;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.source.Diagnostic;

/** Serves {@code mg/view}: a stage of compilation as text, with links from the source to its lines. */
record Views(Workspace workspace, Requests requests, PtxCache kernels) {
    record Parameters(
            @Nullable TextDocumentIdentifier textDocument,
            @Nullable String stage,
            @Nullable Settings options) {}

    record Settings(
            @Nullable String arch,
            boolean optimized,
            @Nullable Integer indexBits,
            @Nullable String kernelAbi) {}

    record View(String text, int version, List<Link> links) {}

    /** Lines count from 0, and the last is included. */
    record Link(Range source, int firstLine, int lastLine) {}

    private static final Settings DEFAULTS = new Settings(null, false, null, null);

    CompletableFuture<View> view(Parameters parameters) {
        TextDocumentIdentifier id = parameters.textDocument;
        if (id == null || id.getUri() == null || workspace.file(id.getUri()).isEmpty()) {
            throw Requests.refusal(ResponseErrorCode.InvalidParams, "the document is not open");
        }
        Settings settings = requireNonNullElse(parameters.options, DEFAULTS);
        Stage chosen = choice("stage", parameters.stage, EnumSet.complementOf(EnumSet.of(Stage.OPTIMIZED_LLVM)));
        Stage stage = chosen == Stage.LLVM && settings.optimized ? Stage.OPTIMIZED_LLVM : chosen;
        Options options = options(settings);
        return requests.about(
                id, (document, analysis) -> compile(analysis.program(), stage, options, document.version()));
    }

    private View compile(CheckedProgram program, Stage stage, Options options, int version) {
        if (program.hasErrors()) {
            throw failure(program.errors().getFirst());
        }
        try {
            Listings listings = new Pipeline(
                            program, Entries.BOTH, stage == Stage.PTX ? options.mappingTables() : options)
                    .listings();
            Listing listing = stage == Stage.PTX ? listings.ptx(kernels) : listings.of(stage);
            List<Link> links = listing.links().stream()
                    .filter(link -> link.source().file().equals(program.file()))
                    .map(link -> new Link(Positions.range(link.source()), link.firstLine(), link.lastLine()))
                    .toList();
            return new View(listing.text(), version, links);
        } catch (LimitException limit) {
            throw failure(limit.diagnostic());
        }
    }

    private static ResponseErrorException failure(Diagnostic error) {
        return Requests.refusal(
                ResponseErrorCode.RequestFailed, "line " + error.span().line() + ": " + error.message());
    }

    private static Options options(Settings settings) {
        Options defaults = Options.defaults();
        return defaults.withGpu(
                        settings.arch == null
                                ? defaults.gpu()
                                : choice("arch", settings.arch, EnumSet.allOf(Gpu.class)))
                .withKernels(
                        settings.kernelAbi == null
                                ? defaults.kernels().abi()
                                : choice("kernelAbi", settings.kernelAbi, EnumSet.allOf(KernelAbi.class)),
                        Optional.ofNullable(settings.indexBits)
                                .map(bits -> choice("indexBits", bits.toString(), EnumSet.allOf(IndexBits.class))));
    }

    private static <E extends Enum<E>> E choice(String what, @Nullable String name, Set<E> choices) {
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Requests.refusal(
                        ResponseErrorCode.InvalidParams,
                        "unknown " + what + " '" + name + "'; choose one of "
                                + choices.toString().toLowerCase(Locale.ROOT)));
    }
}
