/* Entry points: an existing function bound to an object, callable without knowing either.
 *
 *     void steer(pilot *self, const frame *now);
 *     DP_ENTRY_FUNCTION(steer, pilot, frame);
 *     static const dp_entry steer_player = DP_ENTRY(steer, &player);
 *
 *     dp_entry_call(&steer_player, frame, &now);
 *
 *     DP_ENTRY_TABLE(systems, 8);
 *     dp_entry_table_add(&systems, &steer_player, frame, &now);
 *     dp_entry_table_run(&systems);
 *
 * Objects and packets are borrowed, and their types are described ones (DP_OPAQUE will do). The
 * packet type `void` means none; pass NULL for it. Nothing here takes the port's lock. */
#ifndef DATAPORT_ENTRY_H
#define DATAPORT_ENTRY_H

#include <dataport/type.h>

/* Copy it freely. It is a described type, so it can be a dataport. */
typedef struct dp_entry {
    const struct dp_function_ *function_;
    void *object_;
} dp_entry;
DP_DECLARE(dp_entry);

typedef struct dp_entry_table dp_entry_table;

#include <dataport/private/entry.h>

// clang-format off

/* At file scope, lets this file make entry points of `function(Object *, const Packet *)`, or of
 * `function(Object *)` where Packet is `void`. Its result, if any, is dropped. */
#define DP_ENTRY_FUNCTION(function, Object, Packet) DP_FUNCTION_(function, Object, Packet, false, (void))

/* The same for a function that returns whether a transition may be taken. */
#define DP_GUARD_FUNCTION(function, Object, Packet) DP_FUNCTION_(function, Object, Packet, true, return)

/* Initialises a dp_entry. It does not compile unless `object` is an `Object *`. */
#define DP_ENTRY(function, object) {&dp_function_##function, DP_OBJECT_FOR_(function, object)}

/* Initialises a dp_entry with no object, for machines: each instance passes its own. */
#define DP_SHARED_ENTRY(function) {&dp_function_##function, NULL}

/* Defines a table for `capacity` entry points (at most 65,535). */
#define DP_ENTRY_TABLE(name, capacity) dp_entry_table name = DP_ENTRY_TABLE_OF_(name, capacity)

// clang-format on

/* Calls the function with `packet`, a pointer to a T. Fails without calling it with DP_WRONG_TYPE
 * (it takes a packet, and a T is not one) or DP_MISSING (the entry point has no object). */
#define dp_entry_call(entry, T, packet) dp_entry_call_(entry, DP_PACKET_(T, packet), DP_TYPE(T))

/* Appends a copy of `*entry`, to be called with `packet` for as long as it is in the table. Fails
 * as dp_entry_call does, or with DP_FULL. */
#define dp_entry_table_add(table, entry, T, packet) \
    dp_entry_table_add_(table, entry, DP_PACKET_(T, packet), DP_TYPE(T))

DP_BEGIN_C_

/* The types that the function was declared with. */
const dp_type *dp_entry_object_type(const dp_entry *entry);
const dp_type *dp_entry_packet_type(const dp_entry *entry);

/* Removes every row with the same function and object. Fails with DP_NOT_FOUND. */
dp_status dp_entry_table_remove(dp_entry_table *table, const dp_entry *entry);

/* Calls each row once, in order. A handler may change the table: a removed row is not called again,
 * and an added one waits for the next run. Fails with DP_REFERENCED from inside a run. */
dp_status dp_entry_table_run(dp_entry_table *table);

/* In rows. */
dp_usage dp_entry_table_usage(const dp_entry_table *table);

DP_END_C_

#endif
