/* Allocating and freeing beside malloc, and is-a and casts beside C++. */
#include <dataport/pool.h>

#include "casts.h"

#if __STDC_HOSTED__
#include <stdlib.h>
#endif

typedef struct {
    int32_t x, y;
} body;
typedef struct {
    body base;
    int32_t speed, damage, life, owner, sprite, flags;
} bullet;
typedef struct {
    int32_t id;
} root;

// clang-format off
DP_STRUCT(body, DP_FIELD(body, x), DP_FIELD(body, y));
DP_DERIVED(bullet, body, base, DP_FIELD(bullet, speed, DP_DEFAULT(3)));
DP_STRUCT(root, DP_FIELD(root, id));

#define LEVEL(T, Parent) typedef struct { Parent base; } T; DP_DERIVED(T, Parent, base)
#define BRANCH(b) LEVEL(b##1, root); LEVEL(b##2, b##1); LEVEL(b##3, b##2); LEVEL(b##4, b##3); \
    LEVEL(b##5, b##4); LEVEL(b##6, b##5); LEVEL(b##7, b##6); LEVEL(b##8, b##7)
// clang-format on
BRANCH(left);
BRANCH(right);

#define LIVE 64
DP_FAMILY(things, DP_ABSTRACT(body), DP_POOLED(bullet, LIVE), DP_ABSTRACT(root),
          DP_POOLED(left1, 1), DP_POOLED(right1, 1), DP_POOLED(left8, 1), DP_POOLED(right8, 1));

static bullet *bullets[LIVE];

/* Each operation frees one of the live objects, out of order, and makes another with the same
 * starting values. */
#define CHURN(name, release, make) \
    static uint32_t name(void) \
    { \
        uint32_t digest = 0; \
        for (size_t at = 0; at < OPERATIONS; at++) { \
            bullet **place = &live[at * 37 % LIVE]; \
            if (!(release)) \
                board_exit(1); \
            FORGET(place); \
            if (!(make)) \
                board_exit(1); \
            FORGET(place); \
            digest += (uint32_t)(*place)->speed; \
        } \
        return digest; \
    }

#define live bullets
CHURN(run_pool, dp_pool_free(&things, bullet, *place) == DP_OK,
      dp_pool_allocate(&things, bullet, place) == DP_OK)
CHURN(run_pool_through_base, dp_pool_free(&things, body, &(*place)->base) == DP_OK,
      dp_pool_allocate(&things, bullet, place) == DP_OK)
#undef live

#if __STDC_HOSTED__
static bullet *live[LIVE];

static inline bool make_on_heap(bullet **place)
{
    bullet *made = malloc(sizeof *made);
    if (made)
        *made = (bullet){.speed = 3};
    *place = made;
    return made != NULL;
}

CHURN(run_malloc, (free(*place), true), make_on_heap(place))
#endif

static void *shallow[2];
static void *deep[2];
static const dp_type *const shallow_types[] = {DP_TYPE(left1), DP_TYPE(right1)};
static const dp_type *const deep_types[] = {DP_TYPE(left8), DP_TYPE(right8)};

#define ASK(name, subjects, question) \
    static uint32_t name(void) \
    { \
        uint32_t hits = 0; \
        for (size_t at = 0; at < OPERATIONS; at++) { \
            const void *subject = subjects[at % 2]; \
            FORGET(subject); \
            hits += question; \
        } \
        return hits; \
    }

ASK(run_loop_alone, deep, (uint32_t)(uintptr_t)subject)
ASK(run_is_a_1, shallow_types, dp_type_is(subject, left1))
ASK(run_is_a_8, deep_types, dp_type_is(subject, left1))
ASK(run_cast_1, shallow, dp_pool_cast(&things, left1, subject) != NULL)
ASK(run_cast_8, deep, dp_pool_cast(&things, left1, subject) != NULL)

static void compare_installed(const char *name, const bench_entry *entries, size_t count)
{
    while (!entries[count - 1].run)
        count--;
    bench_compare(name, entries, count, OPERATIONS);
}

int main(void)
{
    bool is_ready = dp_family_init(&things) == DP_OK;
    for (size_t at = 0; at < LIVE; at++)
        is_ready &= dp_pool_allocate(&things, bullet, &bullets[at]) == DP_OK;
    for (size_t at = 0; at < 2; at++)
        is_ready &= dp_pool_allocate_any(&things, shallow_types[at], &shallow[at]) == DP_OK &&
                    dp_pool_allocate_any(&things, deep_types[at], &deep[at]) == DP_OK;
    if (!is_ready)
        return 1;

    static const bench_entry churns[] = {
        {"dataport", NULL, run_pool},
        {"dataport, through a base", NULL, run_pool_through_base},
#if __STDC_HOSTED__
        {"malloc", NULL, run_malloc},
#endif
    };
    compare_installed("free and allocate 32 bytes", churns, sizeof churns / sizeof churns[0]);
    const bench_entry at_1[] = {{"dataport", NULL, run_is_a_1},
                                {"dataport, checked cast", NULL, run_cast_1},
                                {"dynamic_cast", NULL, run_dynamic_cast_1},
                                {"rttr", NULL, run_rttr_1}};
    const bench_entry at_8[] = {{"dataport", NULL, run_is_a_8},
                                {"dataport, checked cast", NULL, run_cast_8},
                                {"dynamic_cast", NULL, run_dynamic_cast_8},
                                {"rttr", NULL, run_rttr_8}};
    compare_installed("is-a, depth 1", at_1, 4);
    compare_installed("is-a, depth 8", at_8, 4);
    compare_installed("is-a, the loop alone", &(bench_entry){"none", NULL, run_loop_alone}, 1);
    return 0;
}
