/* The definitions of a pack that was loaded or made at run time, and what they need of others. */
#ifndef DP_LIBRARY_RECORDS_H
#define DP_LIBRARY_RECORDS_H

#include "../pool/pool.h"
#include "../property/value.h"
#include "pack.h"

uint32_t dp_hash_full_name(const dp_full_name *name);

/* The record of that name, with or without a type, or NULL. */
dp_record *dp_record_find(const dp_records_ *records, const dp_full_name *name);

/* The same, but a new name gets an empty record in `arena`; NULL if that is full. The name's rest
 * may lie in the arena's free space. */
dp_record *dp_record_intern(dp_records_ *records, const dp_full_name *name, dp_arena *arena);

/* Puts the record last in file order. */
void dp_record_append(dp_records_ *records, dp_record *record);

/* Whether `records` has a definition at the address of `old`, which is not abstract. */
bool dp_records_keep(const dp_records_ *records, const dp_listing *old);

/* Gives the definition's room back to its pool, if it has any. */
void dp_release_listing(const dp_library *library, const dp_listing *listing);

DP_INLINE bool dp_is_pooled(const dp_member_ *member)
{
    return member && member->capacity > 0;
}

/* Room in the member's pool, or NULL and DP_FULL. */
void *dp_take_body(const dp_member_ *member, dp_error *error);

/* Each of these records its failure, if there is one. */
dp_status dp_check_name(const dp_full_name *name, dp_error *error);
dp_status dp_check_not_baked(const dp_pack *pack, dp_error *error);
dp_status dp_fail_unpooled(const dp_member_ *member, const dp_type *type, dp_error *error);
dp_status dp_check_target(const dp_listing *target, const dp_type *base, dp_error *error);

/* Dependencies. Nothing counts references between packs: they are looked for when it matters, so
 * they are right whatever wrote them. */

/* Sets `is_dependent` on exactly the packs that need `changing`, directly or through others. */
void dp_mark_dependents(const dp_library *library, const dp_pack *changing);

/* After that, refuses a reference from `changing` into one of them. */
dp_status dp_check_no_cycle(const dp_pack *changing, const dp_pack *owner, const char *name,
                            dp_error *error);

/* The same for every reference in a value, each of which must be to one of the library's
 * definitions. Sets *refers_out if one leaves `changing`. */
dp_status dp_check_references(const dp_library *library, const dp_pack *changing,
                              const dp_listing *value, bool *refers_out, dp_error *error);

/* The loaded kind's `check_unneeded`. */
dp_status dp_check_holder(const dp_pack *holder, const dp_pack *leaving, dp_records_ *staying,
                          dp_error *error);

#endif
