package org.mg.debug.run;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.ElementType;
import org.mg.runtime.Array;
import org.mg.runtime.Host;

/** For a watch, which may call defs: their checks count, and their prints and probes do not. */
record QuietHost(Host checks) implements Host {
    @Override
    public void print(List<Printed> items, List<Array> tensors) {}

    @Override
    public void require(Template message, List<Array> tensors) {
        checks.require(message, tensors);
    }

    @Override
    public double setting(Parameter parameter) {
        return checks.setting(parameter);
    }

    @Override
    public void requireWhole(Array values, long low, long high, String headline, String site) {
        checks.requireWhole(values, low, high, headline, site);
    }

    @Override
    public Array load(ElementType element, String path, Optional<String> member, int rank, String site) {
        return checks.load(element, path, member, rank, site);
    }

    @Override
    public void checkSave(String path, String site) {}

    @Override
    public void save(Printed value, Template path, List<Array> tensors, String site) {}
}
