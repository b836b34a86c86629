/* Pictures as text: a chart in characters for a terminal, or one line for a pipe. */
#include "pictures.h"

enum { WIDTH = 64, HEIGHT = 14, IMAGE_HEIGHT = 24, LABEL_WIDTH = 12 };
static const char MARKS[] = "*o+x#@%&=~";
static const char SHADES[] = " .:-=+*#%@";

/* Of the finite values. It is empty while `low` is above `high`. */
typedef struct {
    double low, high;
    int64_t not_finite;
} range;
static constexpr range EMPTY = {__builtin_inf(), -__builtin_inf(), 0};

static void include(range *values, double value) {
    if (__builtin_isfinite(value)) {
        values->low = value < values->low ? value : values->low;
        values->high = value > values->high ? value : values->high;
    } else {
        values->not_finite++;
    }
}

static range range_of(const mgrt_item *item, int64_t count) {
    range values = EMPTY;
    for (int64_t i = 0; i < count; i++) {
        include(&values, mgrt_element(item, i));
    }
    return values;
}

/* Which of so many equal parts of the range holds the value. Halving keeps the width of any range finite. */
static int part(range values, double value, int parts) {
    double width = values.high / 2 - values.low / 2;
    return width > 0 ? (int)((value / 2 - values.low / 2) / width * (parts - 1) + 0.5) : parts / 2;
}

static void put_number(mgrt_sink *sink, double value, int width) {
    mgrt_numeral numeral = mgrt_six_digit_numeral(value);
    mgrt_put_spaces(sink, width - numeral.length);
    mgrt_put(sink, numeral.text);
}

static void put_range(mgrt_sink *sink, range values) {
    if (values.low <= values.high) {
        mgrt_put(sink, " between ");
        put_number(sink, values.low, 0);
        mgrt_put(sink, " and ");
        put_number(sink, values.high, 0);
    }
    if (values.not_finite) {
        mgrt_put(sink, ", ");
        mgrt_put_sizes(sink, &values.not_finite, 1, "");
        mgrt_put(sink, " not finite");
    }
}

static void put_heading(mgrt_sink *sink, const char *kind, const char *title) {
    mgrt_put(sink, kind);
    mgrt_put(sink, " \"");
    mgrt_put(sink, title);
    mgrt_put(sink, "\": ");
}

static void mark(char grid[HEIGHT][WIDTH], const mgrt_curve *curve, range across, range up, char sign, bool joins) {
    int last_row = 0, last_column = -1;
    for (int64_t i = 0; i < curve->count; i++) {
        double x = mgrt_curve_x(curve, i), y = mgrt_element(&curve->y, i);
        if (!__builtin_isfinite(x) || !__builtin_isfinite(y)) {
            last_column = -1;
            continue;
        }
        int row = part(up, y, HEIGHT), column = part(across, x, WIDTH);
        int steps = __builtin_elementwise_max(__builtin_abs(row - last_row), __builtin_abs(column - last_column));
        for (int step = 1; joins && last_column >= 0 && step < steps; step++) {
            int back = steps - step;
            grid[(last_row * back + row * step + steps / 2) / steps]
                [(last_column * back + column * step + steps / 2) / steps] = sign;
        }
        grid[last_row = row][last_column = column] = sign;
    }
}

static void put_chart(mgrt_sink *sink, const mgrt_curve *curves, int64_t count, bool joins) {
    range across = EMPTY, up = EMPTY;
    for (const mgrt_curve *curve = curves; curve < curves + count; curve++) {
        for (int64_t i = 0; i < curve->count; i++) {
            include(&across, mgrt_curve_x(curve, i));
            include(&up, mgrt_element(&curve->y, i));
        }
    }
    if (across.low > across.high || up.low > up.high) {
        return;
    }
    char grid[HEIGHT][WIDTH];
    __builtin_memset(grid, ' ', sizeof grid);
    for (int64_t i = 0; i < count; i++) {
        mark(grid, curves + i, across, up, MARKS[i % (int64_t)(sizeof MARKS - 1)], joins);
    }
    for (int row = HEIGHT - 1; row >= 0; row--) {
        row == 0 || row == HEIGHT - 1 ? put_number(sink, row ? up.high : up.low, LABEL_WIDTH)
                                      : mgrt_put_spaces(sink, LABEL_WIDTH);
        mgrt_put(sink, " |");
        mgrt_put_bytes(sink, grid[row], WIDTH);
        mgrt_put(sink, "\n");
    }
    mgrt_put_spaces(sink, LABEL_WIDTH + 2);
    put_number(sink, across.low, 0);
    put_number(sink, across.high, WIDTH - mgrt_six_digit_numeral(across.low).length);
    mgrt_put(sink, "\n");
}

void mgrt_show_curves(mgrt_sink *sink, const char *kind, const char *title, const mgrt_curve *curves, int64_t count,
                      bool is_terminal) {
    put_heading(sink, kind, title);
    for (int64_t i = 0; i < count; i++) {
        mgrt_put(sink, i > 0 ? "; " : "");
        mgrt_put(sink, curves[i].name);
        if (is_terminal && count > 1) {
            mgrt_put(sink, (char[]){' ', '(', MARKS[i % (int64_t)(sizeof MARKS - 1)], ')', '\0'});
        }
        mgrt_put(sink, " has ");
        mgrt_put_sizes(sink, &curves[i].count, 1, "");
        mgrt_put(sink, curves[i].count == 1 ? " point" : " points");
        put_range(sink, range_of(&curves[i].y, curves[i].count));
    }
    mgrt_put(sink, "\n");
    if (is_terminal) {
        put_chart(sink, curves, count, strcmp(kind, "plot") == 0);
    }
}

void mgrt_show_image(mgrt_sink *sink, const char *title, const mgrt_item *pixels, bool is_terminal) {
    int64_t count = mgrt_product(pixels->shape, pixels->rank), rows = pixels->shape[0], columns = pixels->shape[1];
    range values = range_of(pixels, count);
    put_heading(sink, "image", title);
    mgrt_put_sizes(sink, pixels->shape, pixels->rank, "x");
    put_range(sink, values);
    mgrt_put(sink, "\n");
    if (!is_terminal || count == 0) {
        return;
    }
    /* A character is about twice as high as it is wide. */
    double scale = __builtin_elementwise_min(
        __builtin_elementwise_min((double)WIDTH / (double)columns, 2 * (double)IMAGE_HEIGHT / (double)rows), 2.0);
    int64_t height = (int64_t)((double)rows * scale / 2 + 0.999), width = (int64_t)((double)columns * scale + 0.999);
    int64_t channels = count / rows / columns;
    for (int64_t row = 0; row < height; row++) {
        for (int64_t column = 0; column < width; column++) {
            int64_t first = (row * rows / height * columns + column * columns / width) * channels;
            double mean = 0;
            for (int64_t channel = 0; channel < channels; channel++) {
                mean += mgrt_element(pixels, first + channel) / (double)channels;
            }
            mean = mean < values.low ? values.low : mean > values.high ? values.high : mean;
            bool is_known = __builtin_isfinite(mean) && values.low <= values.high;
            mgrt_put_bytes(sink, is_known ? SHADES + part(values, mean, sizeof SHADES - 1) : "?", 1);
        }
        mgrt_put(sink, "\n");
    }
}
