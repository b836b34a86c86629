// Calls two libraries through their C++ functions, from several threads, on good and on bad arguments.
#include <cassert>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <string>
#include <thread>

#include "my-ops.h"
extern "C" {
#include "2 größe.v1.h"
}

namespace first = mg::lib_my_ops;
namespace second = mg::lib_2_gru00f6u00dfe_v1;
using Values = std::vector<double>;

template <class Exception = std::invalid_argument, class Call> static std::string thrown(Call call) {
    try {
        call();
    } catch (const Exception &e) {
        return e.what();
    }
    return "nothing";
}

static const mg::Matrix small(2, 2, {1, 2, 3, 4});
static const mg::Matrix big(75, 75, Values(75 * 75, 2));

static void matrices() {
    assert(first::matmul(small, small).data == Values({7, 10, 15, 22}));
    assert(first::matmul(big, big)(74, 74) == 300 && second::matmul(big, big)(74, 74) == -300);
    assert(first::matmul(mg::Matrix(3, 0), mg::Matrix(0, 2)).data == Values(6));
    assert(mg::same(mg::Matrix()).rows == 0);

    mg::Matrix wide(2, 3);
    wide(1, 0) = 5;
    wide = mg::same(wide);
    assert(wide.rows == 2 && wide.cols == 3 && wide.data[3] == 5);
}

static void other_ranks() {
    mg::Tensor scaled = mg::scale(mg::Tensor({2, 1, 2}, {1, 2, 3, 4}), 10);
    assert(scaled.shape == std::vector<std::int64_t>({2, 1, 2}) && scaled(1, 0, 0) == 30);
    auto [same, total] = mg::free(small);
    assert(same.data == small.data && total.shape.empty() && total() == 10);
}

static void names() {
    assert(mg::double__(small)(0, 0) == 2 && mg::double_(small)(0, 0) == 3 && mg::exp(small)(1, 1) == 5);
    Values values;
    for (auto def : {mg::main, mg::std, mg::Matrix_, mg::assert_, mg::errno_, mg::u03b8_, mg::u03b8, mg::mg,
                     mg::__attribute___}) {
        values.push_back(def()(0, 0));
    }
    assert(values == Values({1, 2, 3, 4, 5, 6, 7, 9, 10}));
}

static void failures() {
    assert(thrown([] { mg::double__(mg::Matrix(1, 3)); }) ==
           "double: argument 'int' has the wrong shape: 1x3 where 2x2 is needed");
    assert(thrown([] { mg::scale(1, 1); }) == "scale: argument 't' has the wrong shape: [] where a x b x c is needed");
    assert(thrown([] { mg::u1d453(mg::Matrix(1, 3)); }) ==
           "𝑓: argument '𝑥' has the wrong shape: 1x3 where 1x1 is needed");
    assert(thrown([] { mg::late(big, small); }).find("mg.matmul: inner dimensions differ at runtime\n") == 0);
    assert(thrown<std::runtime_error>([] { mg::huge(big); }).find("mg.alloc: not enough memory\n") == 0);
    assert(thrown([] { mg::Matrix(2, 2, {1, 2, 3}); }) == "mg: the number of values does not fit the shape");
    assert(thrown([] { mg::Matrix(-1, -1); }) == "mg: no tensor has this shape");

    mg::Matrix grown = small;
    grown.rows = 1000;
    assert(thrown([&] { mg::same(grown); }) == "same: argument 'a' has shape 1000x2, but data of size 4");
    mg::Tensor deep;
    deep.shape.assign(9, 1);
    assert(thrown([&] { mg::scale(deep, 1); }) ==
           "scale: argument 't' has shape 1x1x1x1x1x1x1x1x1, which no tensor has");
}

int main() {
    std::vector<std::thread> threads;
    for (auto test : {matrices, other_ranks, names, failures}) {
        threads.emplace_back(test);
        threads.emplace_back(test);
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    std::puts("ok");
}
