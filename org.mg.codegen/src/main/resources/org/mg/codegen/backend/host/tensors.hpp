#ifndef MG_CPP_TENSORS_DEFINED
#define MG_CPP_TENSORS_DEFINED

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace mg_detail {

/* The number of elements, or -1 for a shape that no tensor has. */
inline std::int64_t count(const std::int64_t *shape, std::size_t rank) {
    const std::int64_t limit = std::int64_t(1) << 40;
    double elements = 1;
    for (std::size_t axis = 0; axis < rank; axis++) {
        if (shape[axis] < 0 || shape[axis] > limit) {
            return -1;
        }
        elements *= static_cast<double>(shape[axis]);
    }
    return rank <= 8 && elements <= static_cast<double>(limit) ? static_cast<std::int64_t>(elements) : -1;
}

template <class Real> std::vector<Real> zeros(const std::vector<std::int64_t> &shape) {
    std::int64_t elements = count(shape.data(), shape.size());
    if (elements < 0) {
        throw std::invalid_argument("mg: no tensor has this shape");
    }
    return std::vector<Real>(static_cast<std::size_t>(elements));
}

template <class Real> bool fills(const std::vector<Real> &values, const std::int64_t *shape, std::size_t rank) {
    return count(shape, rank) == static_cast<std::int64_t>(values.size());
}

inline std::string spell(const std::int64_t *shape, std::size_t rank) {
    std::string text = rank == 0 ? "[]" : "";
    for (std::size_t axis = 0; axis < rank; axis++) {
        text += (axis == 0 ? "" : "x") + std::to_string(shape[axis]);
    }
    return text;
}

template <class Real> std::vector<Real> fitted(std::vector<Real> values, const std::vector<std::int64_t> &shape) {
    if (!fills(values, shape.data(), shape.size())) {
        throw std::invalid_argument("mg: the number of values does not fit the shape");
    }
    return values;
}

} // namespace mg_detail

namespace mg {

/* Rank 2, row-major. */
template <class Real> struct BasicMatrix {
    std::int64_t rows = 0, cols = 0;
    std::vector<Real> data;

    BasicMatrix() = default;
    BasicMatrix(std::int64_t row_count, std::int64_t col_count)
        : rows(row_count), cols(col_count), data(mg_detail::zeros<Real>({rows, cols})) {}
    BasicMatrix(std::int64_t row_count, std::int64_t col_count, std::vector<Real> values)
        : rows(row_count), cols(col_count), data(mg_detail::fitted(std::move(values), {rows, cols})) {}

    Real &operator()(std::int64_t i, std::int64_t j) { return data[static_cast<std::size_t>(i * cols + j)]; }
    const Real &operator()(std::int64_t i, std::int64_t j) const {
        return data[static_cast<std::size_t>(i * cols + j)];
    }
};

/* Any rank, row-major. A number converts to rank 0, whose value is t(). */
template <class Real> struct BasicTensor {
    std::vector<std::int64_t> shape;
    std::vector<Real> data;

    BasicTensor(Real number = 0) : data(1, number) {}
    BasicTensor(std::vector<std::int64_t> dimensions, std::vector<Real> values)
        : shape(std::move(dimensions)), data(mg_detail::fitted(std::move(values), shape)) {}

    template <class... Index> Real &operator()(Index... index) {
        return data[offset({static_cast<std::int64_t>(index)...})];
    }
    template <class... Index> const Real &operator()(Index... index) const {
        return data[offset({static_cast<std::int64_t>(index)...})];
    }

  private:
    std::size_t offset(std::initializer_list<std::int64_t> index) const {
        std::int64_t position = 0;
        std::size_t axis = 0;
        for (std::int64_t each : index) {
            position = position * shape[axis++] + each;
        }
        return static_cast<std::size_t>(position);
    }
};

using Matrix = BasicMatrix<double>;
using Tensor = BasicTensor<double>;
using MatrixF32 = BasicMatrix<float>;
using TensorF32 = BasicTensor<float>;

} // namespace mg

namespace mg_detail {

/* The elements of a C tensor: mg_tensor or mg_tensor_f32. */
template <class Raw> using Element = typename std::remove_pointer<decltype(Raw::data)>::type;

/* An argument. Its members are public, so its values may no longer fit its shape. `subject` names it in a message. */
template <class Raw, class Real = Element<Raw>> class In {
  public:
    In(const mg::BasicMatrix<Real> &matrix, const char *subject) {
        const std::int64_t shape[] = {matrix.rows, matrix.cols};
        describe(matrix.data, shape, 2, subject);
    }
    In(const mg::BasicTensor<Real> &tensor, const char *subject) {
        describe(tensor.data, tensor.shape.data(), tensor.shape.size(), subject);
    }

    operator const Raw *() const { return &raw; }

  private:
    Raw raw = {nullptr, 0, {}};

    void describe(const std::vector<Real> &values, const std::int64_t *shape, std::size_t rank, const char *subject) {
        if (!fills(values, shape, rank)) {
            std::string size = ", but data of size " + std::to_string(values.size());
            throw std::invalid_argument(std::string(subject) + " has shape " + spell(shape, rank) +
                                        (count(shape, rank) < 0 ? ", which no tensor has" : size));
        }
        raw.data = const_cast<Real *>(values.data());
        for (; raw.rank < static_cast<std::int64_t>(rank); raw.rank++) {
            raw.shape[raw.rank] = shape[raw.rank];
        }
    }
};

/* A result, which the library allocates. */
template <class Raw, class Real = Element<Raw>> class Out {
  public:
    Out() = default;
    Out(const Out &) = delete;
    Out &operator=(const Out &) = delete;
    ~Out() { std::free(raw.data); }

    operator Raw *() { return &raw; }
    mg::BasicMatrix<Real> matrix() const { return mg::BasicMatrix<Real>(raw.shape[0], raw.shape[1], values()); }
    mg::BasicTensor<Real> tensor() const {
        return mg::BasicTensor<Real>(std::vector<std::int64_t>(raw.shape, raw.shape + raw.rank), values());
    }

  private:
    Raw raw = {nullptr, 0, {}};

    std::vector<Real> values() const {
        return std::vector<Real>(raw.data, raw.data + count(raw.shape, static_cast<std::size_t>(raw.rank)));
    }
};

/* Memory, files and the CPU are no fault of the arguments. */
inline void check(int status, const char *(*error)()) {
    if (status == 0) {
        return;
    }
    if (std::strncmp(error(), "mg.alloc:", 9) == 0 || std::strncmp(error(), "mg.load:", 8) == 0 ||
        std::strncmp(error(), "mg.cpu:", 7) == 0) {
        throw std::runtime_error(error());
    }
    throw std::invalid_argument(error());
}

} // namespace mg_detail

#endif
