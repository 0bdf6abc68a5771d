#include "pool.h"

void *dp_pool_take(const dp_member_ *member)
{
    struct dp_pool *pool = member->pool;
    void *instance = NULL;
    dp_port_lock_state before = dp_port_lock();
    if (pool->used < pool->capacity) {
        size_t number = pool->first_free;
        if (number > 0)
            pool->first_free = pool->next_free[number - 1];
        else
            number = ++pool->peak;
        pool->used++;
        instance = (char *)pool->instances + (number - 1) * member->type->size;
    }
    dp_port_unlock(before);
    return instance;
}

void dp_pool_give(const dp_member_ *member, void *instance)
{
    struct dp_pool *pool = member->pool;
    size_t index = (size_t)((char *)instance - (char *)pool->instances) / member->type->size;
    dp_port_lock_state before = dp_port_lock();
    pool->next_free[index] = pool->first_free;
    pool->first_free = (uint16_t)(index + 1);
    pool->used--;
    dp_port_unlock(before);
}
