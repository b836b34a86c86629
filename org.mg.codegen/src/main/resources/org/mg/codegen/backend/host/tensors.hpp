#ifndef MG_CPP_TENSORS_DEFINED
#define MG_CPP_TENSORS_DEFINED

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <tuple>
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

inline std::vector<double> zeros(const std::vector<std::int64_t> &shape) {
    std::int64_t elements = count(shape.data(), shape.size());
    if (elements < 0) {
        throw std::invalid_argument("mg: no tensor has this shape");
    }
    return std::vector<double>(static_cast<std::size_t>(elements));
}

inline bool fills(const std::vector<double> &values, const std::int64_t *shape, std::size_t rank) {
    return count(shape, rank) == static_cast<std::int64_t>(values.size());
}

inline std::string spell(const std::int64_t *shape, std::size_t rank) {
    std::string text = rank == 0 ? "[]" : "";
    for (std::size_t axis = 0; axis < rank; axis++) {
        text += (axis == 0 ? "" : "x") + std::to_string(shape[axis]);
    }
    return text;
}

inline std::vector<double> fitted(std::vector<double> values, const std::vector<std::int64_t> &shape) {
    if (!fills(values, shape.data(), shape.size())) {
        throw std::invalid_argument("mg: the number of values does not fit the shape");
    }
    return values;
}

} // namespace mg_detail

namespace mg {

/* Rank 2, row-major. */
struct Matrix {
    std::int64_t rows = 0, cols = 0;
    std::vector<double> data;

    Matrix() = default;
    Matrix(std::int64_t row_count, std::int64_t col_count)
        : rows(row_count), cols(col_count), data(mg_detail::zeros({rows, cols})) {}
    Matrix(std::int64_t row_count, std::int64_t col_count, std::vector<double> values)
        : rows(row_count), cols(col_count), data(mg_detail::fitted(std::move(values), {rows, cols})) {}

    double &operator()(std::int64_t i, std::int64_t j) { return data[static_cast<std::size_t>(i * cols + j)]; }
    const double &operator()(std::int64_t i, std::int64_t j) const {
        return data[static_cast<std::size_t>(i * cols + j)];
    }
};

/* Any rank, row-major. A number converts to rank 0, whose value is t(). */
struct Tensor {
    std::vector<std::int64_t> shape;
    std::vector<double> data;

    Tensor(double number = 0) : data(1, number) {}
    Tensor(std::vector<std::int64_t> dimensions, std::vector<double> values)
        : shape(std::move(dimensions)), data(mg_detail::fitted(std::move(values), shape)) {}

    template <class... Index> double &operator()(Index... index) {
        return data[offset({static_cast<std::int64_t>(index)...})];
    }
    template <class... Index> const double &operator()(Index... index) const {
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

} // namespace mg

namespace mg_detail {

/* An argument. Its members are public, so its values may no longer fit its shape. `subject` names it in a message. */
class In {
  public:
    In(const mg::Matrix &matrix, const char *subject) {
        const std::int64_t shape[] = {matrix.rows, matrix.cols};
        describe(matrix.data, shape, 2, subject);
    }
    In(const mg::Tensor &tensor, const char *subject) {
        describe(tensor.data, tensor.shape.data(), tensor.shape.size(), subject);
    }

    operator const mg_tensor *() const { return &raw; }

  private:
    mg_tensor raw = {nullptr, 0, {}};

    void describe(const std::vector<double> &values, const std::int64_t *shape, std::size_t rank, const char *subject) {
        if (!fills(values, shape, rank)) {
            std::string size = ", but data of size " + std::to_string(values.size());
            throw std::invalid_argument(std::string(subject) + " has shape " + spell(shape, rank) +
                                        (count(shape, rank) < 0 ? ", which no tensor has" : size));
        }
        raw.data = const_cast<double *>(values.data());
        for (; raw.rank < static_cast<std::int64_t>(rank); raw.rank++) {
            raw.shape[raw.rank] = shape[raw.rank];
        }
    }
};

/* A result, which the library allocates. */
class Out {
  public:
    Out() = default;
    Out(const Out &) = delete;
    Out &operator=(const Out &) = delete;
    ~Out() { std::free(raw.data); }

    operator mg_tensor *() { return &raw; }
    mg::Matrix matrix() const { return mg::Matrix(raw.shape[0], raw.shape[1], values()); }
    mg::Tensor tensor() const { return mg::Tensor(std::vector<std::int64_t>(raw.shape, raw.shape + raw.rank), values()); }

  private:
    mg_tensor raw = {nullptr, 0, {}};

    std::vector<double> values() const {
        return std::vector<double>(raw.data, raw.data + count(raw.shape, static_cast<std::size_t>(raw.rank)));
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
