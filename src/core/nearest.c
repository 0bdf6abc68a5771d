#include "nearest.h"

#define COMPARED_MAX 64

static size_t least(size_t left, size_t right)
{
    return left < right ? left : right;
}

static bool same(dp_span left, size_t left_at, dp_span right, size_t right_at)
{
    return dp_fold(left.bytes[left_at]) == dp_fold(right.bytes[right_at]);
}

/* Edit distance with swaps, in one row: a swap is one edit, so it follows from a change that the
 * row before charged for, and `changed` remembers which of its cells were dearer than their
 * diagonal. */
static size_t distance(dp_span from, dp_span to)
{
    uint8_t row[COMPARED_MAX + 1];
    bool changed[COMPARED_MAX + 1] = {false};
    size_t rows = least(from.length, COMPARED_MAX), columns = least(to.length, COMPARED_MAX);
    for (size_t column = 0; column <= columns; column++)
        row[column] = (uint8_t)column;
    for (size_t at = 0; at < rows; at++) {
        size_t diagonal = row[0]++;
        bool diagonal_changed = false;
        for (size_t column = 0; column < columns; column++) {
            bool is_free =
                same(from, at, to, column) || (diagonal_changed && same(from, at - 1, to, column) &&
                                               same(from, at, to, column - 1));
            size_t cost = least(diagonal + !is_free, least(row[column], row[column + 1]) + 1);
            diagonal_changed = changed[column + 1];
            changed[column + 1] = cost > diagonal;
            diagonal = row[column + 1];
            row[column + 1] = (uint8_t)cost;
        }
    }
    return row[columns];
}

void dp_nearest_offer(dp_nearest *nearest, dp_span name)
{
    size_t edits = distance(nearest->wanted, name);
    if (edits < nearest->distance) {
        nearest->best = name;
        nearest->distance = edits;
    }
}

bool dp_nearest_is_close(const dp_nearest *nearest)
{
    return nearest->distance <= 1 + least(nearest->wanted.length, 16) / 4;
}

#if DP_CONFIG_MESSAGES
void dp_nearest_suggest(const dp_nearest *nearest, dp_error *error)
{
    if (dp_nearest_is_close(nearest))
        dp_error_add(error, "; did you mean \"%.*s\"?", DP_SPAN_ARGS(nearest->best));
    else if (nearest->best.bytes)
        dp_error_add(error, "; the nearest is \"%.*s\"", DP_SPAN_ARGS(nearest->best));
}
#endif
