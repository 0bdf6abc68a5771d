/* A cartridge: the record "download" in its store. A link cable would write that; this game has
 * none, so the first start puts one there from ROM. */
#include "../saves.h"
#include "delivery.h"

static const unsigned char first_download[] = {
#include "content/piranha.cbor.inc"
};

size_t delivery_fetch(void *into, size_t capacity)
{
    dp_store *store = saves_store();
    dp_store_record record;
    size_t size = 0;
    if (store && dp_store_find(store, "download", &record, NULL) == DP_NOT_FOUND)
        dp_store_write_bytes(store, "download", first_download, sizeof first_download, NULL);
    return store && dp_store_read_bytes(store, "download", into, capacity, &size, NULL) == DP_OK
               ? size
               : 0;
}
