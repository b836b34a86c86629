// Calls defs with records through their structs.
#include <cassert>
#include <cstdio>
#include <type_traits>

#include "records.h"

using Values = std::vector<double>;

template <class Call> static void show_failure(Call call) {
    try {
        call();
    } catch (const std::invalid_argument &e) {
        std::puts(e.what());
    }
}

static mg::Tensor vector(const Values &values) { return mg::Tensor({static_cast<std::int64_t>(values.size())}, values); }

static_assert(std::is_same<mg::Model, mg::Net>::value, "types of one form share a struct");
static_assert(!std::is_same<mg::backwards_p, mg::Layer>::value, "a parameter's members keep their order");
static_assert(SEEK_SET == 0, "a macro with a field's name is back after the header");

int main() {
    mg::Net net{{mg::Matrix(2, 2, {1, 2, 3, 4}), vector({1, 2})}, 2};
    mg::Tensor loss;
    std::tie(net, loss) = mg::step(net, vector({1, 2}));
    assert(net.first.w.data == Values({0, 0, 2, 2}) && net.first.b(1) == 1 && net.scale() == -6 && loss() == 37);

    mg::Layer layer = mg::layer(vector({7, 8}));
    assert(layer.w.data == Values({1, 0, 0, 1}) && layer.b(0) == 7);
    assert(mg::backwards({layer.b, layer.w})(1) == 10);

    mg::pair_result both = mg::pair(mg::pair_{1, 2});
    layer = both.Layer;
    assert(both.inner.sum() == 3 && layer.b.data == Values({1, 2}));

    mg::odd_p odd = mg::odd({1, 2, 3, 4, vector({5, 6}), 7, 8});
    assert(odd.a_b_() == 2 && odd.a_b() == 4 && odd.class_() == 6 && odd.f0() == 8 && odd.u03b8() == 14);

    assert(mg::halves(vector({1, 2, 3, 4})).high.data == Values({3, 4}));
    assert(mg::differences({vector({1, 2, 4})}, vector({1, 2})).data == Values({3, 6}));
    assert(mg::report(layer)(1) == 2);

    show_failure([] { mg::odd({1, 2, 3, 4, 5, 7, 8}); });
    net.first.b.data.clear();
    show_failure([&] { mg::step(net, vector({1, 2})); });
    show_failure([] { mg::halves(vector({1, 2, 3})); });
    show_failure([] { mg::countdown(vector({5, 2})); });
}
