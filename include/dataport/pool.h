/* Typed pools: fixed room for the instances of a family's concrete types.
 *
 *     DP_FAMILY(parts, DP_ABSTRACT(part), DP_POOLED(weapon, 64), DP_POOLED(shield, 8));
 *
 *     weapon *laser;
 *     if (dp_pool_allocate(&parts, weapon, &laser) == DP_OK) equip(&laser->base);
 *
 *     part *each;
 *     for (dp_handle at = {0}; (each = dp_pool_next(&parts, part, &at));)
 *         if (dp_pool_cast(&parts, weapon, each)) dp_pool_free(&parts, part, each);
 *
 * An instance belongs to its pool, and its address is good until it is freed. Every call here takes
 * the port's lock, and hooks run outside it; the instance's own data is the game's to guard. */
#ifndef DATAPORT_POOL_H
#define DATAPORT_POOL_H

#include <dataport/type.h>

/* Names an instance of one family, and goes stale when that is freed. Copy it freely. {0} names
 * nothing. */
typedef struct dp_handle {
    uint32_t generation_;
    uint16_t member_;
    uint16_t slot_;
} dp_handle;

#include <dataport/private/pool.h>

/* DP_POOLED(T, capacity, hook...) is a member of a family with room for `capacity` instances, from
 * 1 to 65,535. The hooks are for exactly this type, and each is optional:
 *     .create = void f(void *instance)     after the defaults are applied
 *     .destroy = void f(void *instance)    once it counts as freed, before its room is reused
 *     .finish = dp_status f(void *definition, dp_arena *arena, dp_error *error)
 * A library calls only `finish`, on each definition that it has read in full. It may refuse the
 * definition, or complete it with data in the arena. */
#define DP_POOLED(T, ...) DP_POOLED_(T, DP_FIRST_(__VA_ARGS__), __VA_ARGS__)

/* Sets `*pointer`, a `T *`, to a new T that has its defaults and is otherwise zero. Fails with
 * DP_FULL, DP_NOT_FOUND (T is not in the family) or DP_WRONG_TYPE (T has no pool), and then leaves
 * `*pointer` alone. */
#define dp_pool_allocate(family, T, pointer) \
    dp_pool_allocate_as_(family, DP_TYPE(T), sizeof(T), DP_ALIGN_OF_(T), \
                         DP_TYPED_(T, *(pointer), pointer))

/* The same for the type called `name`, which must be a Base; `*pointer` is a `Base *`. */
#define dp_pool_allocate_named(family, name, Base, pointer) \
    dp_pool_allocate_named_(family, name, DP_TYPE(Base), DP_TYPED_(Base, *(pointer), pointer))

/* Frees an instance through a `T *`, where T is its type or any base. Fails with DP_STALE (it is
 * already free) or DP_WRONG_OWNER (it is not the family's); an inner address gives either. */
#define dp_pool_free(family, T, instance) \
    dp_pool_free_as_(family, DP_TYPE(T), sizeof(T), DP_ALIGN_OF_(T), \
                     DP_TYPED_(T, instance, instance))

/* `instance` as a `T *`, or as a `const T *` if it is constant. NULL unless it is a live instance
 * of the family's, and a T. */
#define dp_pool_cast(family, T, instance) \
    DP_KEEP_CONST_(T, instance, dp_pool_cast_(family, DP_TYPE(T), instance))

/* The handle's instance as a `T *`. NULL if the handle is stale or the instance is no T. */
#define dp_pool_resolve(family, T, handle) ((T *)dp_pool_resolve_(family, DP_TYPE(T), handle))

/* Steps `*cursor`, a dp_handle that starts as {0}, to the next live T, descendants included, and
 * gives it as a `T *`; NULL at the end. Any instance may be freed meanwhile. One allocated
 * meanwhile may or may not be visited. */
#define dp_pool_next(family, T, cursor) ((T *)dp_pool_next_any(family, DP_TYPE(T), cursor))

DP_BEGIN_C_

/* The calls above, for a type that is known only at run time. dp_pool_next_any takes NULL for
 * every type. */
dp_status dp_pool_allocate_any(const dp_family *family, const dp_type *type, void **instance);
dp_status dp_pool_free_any(const dp_family *family, void *instance);
void *dp_pool_next_any(const dp_family *family, const dp_type *type, dp_handle *cursor);

/* The most derived type; NULL unless `instance` is a live one of the family's. */
const dp_type *dp_pool_type_of(const dp_family *family, const void *instance);

/* The instance with its most derived type. It has no value where dp_pool_type_of gives NULL. */
dp_property dp_pool_property(const dp_family *family, void *instance);

/* A handle to the instance, or {0} unless it is a live one of the family's. */
dp_handle dp_pool_handle(const dp_family *family, const void *instance);

/* Frees the handle's instance. Fails with DP_STALE. */
dp_status dp_pool_free_handle(const dp_family *family, dp_handle handle);

/* In instances of exactly `type`; all zero if it has no pool. A slot whose generations have run
 * out, after 2^32 instances, stays counted as used. */
dp_usage dp_pool_usage(const dp_family *family, const dp_type *type);

DP_END_C_

#endif
