package org.mg.dsl.ui.debug;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;

/** The Debug Adapter Protocol, and the requests that {@code mgc dap} adds for a tensor viewer. */
public interface MgDebugger extends IDebugProtocolServer {
    @JsonRequest("mg/tensor")
    CompletableFuture<Overview> tensor(Part part);

    @JsonRequest("mg/cells")
    CompletableFuture<Cells> cells(Part part);

    @JsonRequest("mg/saveTensor")
    CompletableFuture<Map<String, String>> saveTensor(Saving saving);

    /**
     * A block of the grid of a tensor's last two axes.
     *
     * @param slice an index for each other axis
     * @param exact whether cells are wanted with all their digits
     */
    record Part(
            String expression,
            int frameId,
            List<Long> slice,
            long row,
            long column,
            long rows,
            long columns,
            boolean exact) {}

    record Saving(String expression, int frameId, String path) {}

    /** The slice's heat map and the key to its colours are PNG in base 64. */
    record Overview(
            List<Long> shape,
            List<String> axes,
            String summary,
            long rows,
            long columns,
            String low,
            String high,
            List<Long> histogram,
            String heatMap,
            String key) {}

    /** By row. */
    record Cells(List<List<String>> texts, List<List<String>> colours) {}
}
