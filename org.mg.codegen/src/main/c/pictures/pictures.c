/* Runs a `plot`, a `scatter` or an `image`. A picture is known by its kind and its title. One of single values grows by a
 * point each time, and is shown when the run ends; any other is shown at once, and takes the place of the last. */
#include "pictures.h"

enum { TITLE_BYTES = 512 };
static constexpr int64_t NANOSECONDS_BETWEEN_CHARTS = 10'000'000'000;

struct mgrt_picture {
    mgrt_picture *earlier;
    const char *kind;
    char *title;
    int64_t number;
    bool grows;
    /* Of one that grows. They own their names and their points. */
    mgrt_curve *curves;
    int64_t curve_count;
    int64_t shown_at;
};

static mgrt_picture *find(mgrt_context *context, const char *kind, const char *title, bool grows) {
    for (mgrt_picture *known = context->pictures; known; known = known->earlier) {
        if (known->grows == grows && strcmp(known->title, title) == 0 && strcmp(known->kind, kind) == 0) {
            return known;
        }
    }
    mgrt_picture *fresh = calloc(1, sizeof *fresh);
    if (!fresh || !(fresh->title = strdup(title))) {
        free(fresh);
        return nullptr;
    }
    fresh->earlier = context->pictures;
    fresh->kind = strcmp(kind, "plot") == 0 ? "plot" : strcmp(kind, "scatter") == 0 ? "scatter" : "image";
    fresh->number = fresh->earlier ? fresh->earlier->number + 1 : 0;
    fresh->grows = grows;
    fresh->shown_at = mgrt_nanoseconds();
    return context->pictures = fresh;
}

/* Gives their number. `curves` has room for each field. */
static int64_t curves_of(const mgrt_item *items, mgrt_curve *curves) {
    const mgrt_item *fields = items + 3, *end = fields + items[2].fields, *axis = nullptr;
    bool is_scatter = strcmp(items->name, "scatter") == 0;
    for (const mgrt_item *field = fields; field < end; field++) {
        axis = (is_scatter ? field == fields : strcmp(field->name, "x") == 0) ? field : axis;
    }
    int64_t count = 0;
    for (const mgrt_item *field = fields; field < end && !(is_scatter && count == 1); field++) {
        if (field != axis) {
            int64_t points = mgrt_product(field->shape, field->rank);
            points = axis ? __builtin_elementwise_min(points, mgrt_product(axis->shape, axis->rank)) : points;
            curves[count++] = (mgrt_curve){field->name, axis ? *axis : (mgrt_item){}, *field, points};
        }
    }
    return count;
}

static mgrt_curve *curve_named(mgrt_picture *picture, const char *name) {
    for (int64_t i = 0; i < picture->curve_count; i++) {
        if (strcmp(picture->curves[i].name, name) == 0) {
            return picture->curves + i;
        }
    }
    mgrt_curve *more = realloc(picture->curves, (size_t)(picture->curve_count + 1) * sizeof *more);
    picture->curves = more ? more : picture->curves;
    char *copy = more ? strdup(name) : nullptr;
    if (!copy) {
        return nullptr;
    }
    more[picture->curve_count] = (mgrt_curve){copy, {.type = MGRT_F64}, {.type = MGRT_F64}, 0};
    return more + picture->curve_count++;
}

/* The room doubles whenever the count is a power of two. */
static bool append(mgrt_item *values, int64_t count, double value) {
    double *data = (double *)values->data;
    if ((count & (count - 1)) == 0 && !(data = realloc(data, (size_t)(2 * count + 1) * sizeof *data))) {
        return false;
    }
    data[count] = value;
    values->data = data;
    return true;
}

static bool grow(mgrt_picture *picture, const mgrt_curve *points, int64_t count) {
    for (const mgrt_curve *point = points; point < points + count; point++) {
        mgrt_curve *curve = curve_named(picture, point->name);
        if (!curve || !append(&curve->y, curve->count, mgrt_element(&point->y, 0)) ||
            !append(&curve->x, curve->count, point->x.data ? mgrt_element(&point->x, 0) : (double)curve->count)) {
            return false;
        }
        curve->count++;
    }
    return true;
}

static bool has_only_single_values(const mgrt_item *items) {
    bool all = true;
    for (int64_t i = 0; i < items[2].fields; i++) {
        all &= items[3 + i].rank == 0;
    }
    return all;
}

int32_t mgrt_draw(mgrt_context *context, const mgrt_item *items, bool is_replay) {
    char title[TITLE_BYTES];
    mgrt_sink sink;
    mgrt_sink_into(&sink, &(mgrt_text){title, sizeof title});
    mgrt_put_text(&sink, items + 1);
    mgrt_sink_flush(&sink);

    bool is_image = strcmp(items->name, "image") == 0, grows = has_only_single_values(items);
    if (is_image && items[3].rank < 2) {
        return mgrt_fail(context, "mg.image: an image needs a matrix");
    }
    mgrt_curve curves[items[2].fields];
    int64_t count = is_image ? 0 : curves_of(items, curves);
    mgrt_picture *picture = find(context, items->name, title, grows);
    if (!picture || (grows && context->format != MGRT_JSON && !grow(picture, curves, count))) {
        return mgrt_fail(context, "mg.alloc: not enough memory");
    }
    if (is_replay) {
        return MGRT_OK;
    }
    if (context->feed && mgrt_feed_picture(context, picture->number, title, items, grows) != MGRT_OK) {
        return MGRT_FAILED;
    }

    /* An editor that reads the feed shows a better chart than its terminal could. */
    bool is_terminal = context->format == MGRT_PRETTY_ABRIDGED && !context->feed;
    mgrt_open_output(&sink, context);
    if (context->format == MGRT_JSON) {
        mgrt_print_json(&sink, items, 3);
    } else if (is_image) {
        mgrt_show_image(&sink, title, items + 3, is_terminal);
    } else if (!grows) {
        mgrt_show_curves(&sink, picture->kind, title, curves, count, is_terminal);
    } else if (is_terminal && mgrt_nanoseconds() >= picture->shown_at + NANOSECONDS_BETWEEN_CHARTS) {
        picture->shown_at = mgrt_nanoseconds();
        mgrt_show_curves(&sink, picture->kind, title, picture->curves, picture->curve_count, true);
    }
    return mgrt_close_output(&sink, context);
}

static void forget(mgrt_picture *picture) {
    for (mgrt_curve *curve = picture->curves; curve < picture->curves + picture->curve_count; curve++) {
        free((void *)curve->name);
        free((void *)curve->x.data);
        free((void *)curve->y.data);
    }
    free(picture->curves);
    free(picture->title);
    free(picture);
}

int32_t mgrt_finish_pictures(mgrt_context *context) {
    mgrt_picture *oldest_first = nullptr;
    while (context->pictures) {
        mgrt_picture *picture = context->pictures;
        context->pictures = picture->earlier;
        picture->earlier = oldest_first;
        oldest_first = picture;
    }
    if (!oldest_first) {
        return MGRT_OK;
    }
    mgrt_sink sink;
    mgrt_open_output(&sink, context);
    while (oldest_first) {
        mgrt_picture *picture = oldest_first;
        oldest_first = picture->earlier;
        if (picture->curve_count > 0) {
            mgrt_show_curves(&sink, picture->kind, picture->title, picture->curves, picture->curve_count,
                             context->format == MGRT_PRETTY_ABRIDGED && !context->feed);
        }
        forget(picture);
    }
    return mgrt_close_output(&sink, context);
}
