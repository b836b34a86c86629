package org.mg.simulator.machine;

/** Running totals for one kernel. */
public final class Counters {
    public final Traffic reads = new Traffic();
    public final Traffic writes = new Traffic();
    public long launches;
    public long warpInstructions;
    public long multiplyAdds;
}
