#include "base/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/pages.h"

/* A small fit makes hundreds of allocations, and malloc would take a seventh of its time. So
   those up to SMALL bytes are cut from chunks, which grow with the arena. The sanitizer must
   see each one, to guard its ends. */
#ifdef __SANITIZE_ADDRESS__
enum { SMALL = 0 };
#else
enum { SMALL = 4096 };
#endif
enum { GROWTH = 4, LARGEST_CHUNK = 32768 };

/* The header of an allocation. An arena's blocks form a ring, newest first. One that was cut
   from a chunk is in no ring: it has a size, and `next` is its arena. */
typedef struct block {
    _Alignas(max_align_t) struct block *next;
    struct block *previous;
    void (*release)(void *);
    size_t size;
} block;

/* An arena is itself a block: in its parent's ring, or for a root in a ring of its own. */
struct arena {
    block ring;
    arena *parent;
    failure_handler *on_failure; /* NULL if failures go to the parent */
    void *context;
    char *chunk;
    size_t left, cut; /* bytes at the start of this chunk; and those taken from all */
};

static void destroy(block *b)
{
    if (b->release) b->release(b + 1);
    free(b);
}

static void empty(void *self)
{
    arena *mem = self;
    for (block *b = mem->ring.next, *next; b != &mem->ring; b = next) {
        next = b->next;
        destroy(b);
    }
}

arena *arena_root(failure_handler *on_failure, void *context)
{
    block *b = calloc(1, sizeof(block) + sizeof(arena));
    if (!b) return NULL;
    *b = (block){b, b, empty};
    arena *mem = (arena *)(b + 1);
    *mem = (arena){{&mem->ring, &mem->ring}, NULL, on_failure, context};
    return mem;
}

arena *arena_child(arena *parent)
{
    arena *mem = arena_holder(parent, sizeof(arena), empty);
    *mem = (arena){{&mem->ring, &mem->ring}, parent};
    return mem;
}

arena *arena_handle(arena *mem, failure_handler *on_failure, void *context)
{
    mem->on_failure = on_failure;
    mem->context = context;
    return mem;
}

void arena_free(arena *mem)
{
    if (!mem) return;
    block *b = (block *)mem - 1;
    b->previous->next = b->next;
    b->next->previous = b->previous;
    destroy(b);
}

static size_t block_size(arena *mem, size_t count, size_t size)
{
    if (size && count > (PTRDIFF_MAX - sizeof(block)) / size) fail(mem, "out of memory");
    return sizeof(block) + count * size;
}

static void *adopt(arena *mem, block *b, size_t size)
{
    if (!b) fail(mem, "out of memory");
    pages_expect(b, size);
    *b = (block){mem->ring.next, &mem->ring, NULL};
    b->previous->next = b->next->previous = b;
    return b + 1;
}

void *arena_room(arena *mem, size_t count, size_t size)
{
    size = block_size(mem, count, size);
    if (size > SMALL) return adopt(mem, malloc(size), size);
    size += -size % _Alignof(block);
    if (size > mem->left) {
        size_t room =
            size + (mem->cut < LARGEST_CHUNK / GROWTH ? GROWTH * mem->cut : LARGEST_CHUNK);
        mem->chunk = adopt(mem, malloc(sizeof(block) + room), room);
        mem->left = room;
    }
    mem->cut += size;
    block *b = (block *)(mem->chunk + (mem->left -= size));
    *b = (block){&mem->ring, .size = size};
    return b + 1;
}

void *arena_alloc(arena *mem, size_t count, size_t size)
{
    size_t whole = block_size(mem, count, size);
    if (whole > SMALL) return adopt(mem, calloc(1, whole), whole);
    return memset(arena_room(mem, count, size), 0, count * size);
}

void *arena_resize(arena *mem, void *old, size_t count, size_t size)
{
    if (!old) return arena_alloc(mem, count, size);
    block *b = (block *)old - 1;
    size_t whole = block_size(mem, count, size);
    if (whole <= b->size) return old;
    if (b->size)
        return memcpy(arena_room((arena *)b->next, count, size), old, b->size - sizeof(block));
    b = realloc(b, whole);
    if (!b) fail(mem, "out of memory");
    b->previous->next = b->next->previous = b;
    return b + 1;
}

void *arena_holder(arena *mem, size_t size, void (*release)(void *))
{
    size_t whole = block_size(mem, 1, size);
    void *held = memset(adopt(mem, malloc(whole), whole), 0, size);
    ((block *)held - 1)->release = release;
    return held;
}

char *arena_printf(arena *mem, const char *format, ...)
{
    char usual[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(usual, sizeof usual, format, arguments) + 1;
    va_end(arguments);

    char *text = ROOM(mem, char, size);
    if (size <= sizeof usual) return memcpy(text, usual, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void fail(arena *mem, const char *format, ...)
{
    char message[FAILURE_ROOM];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    while (!mem->on_failure)
        mem = mem->parent;
    mem->on_failure(mem->context, message);
    abort(); /* the handler broke its contract */
}

typedef struct {
    char *message;
    jmp_buf escape;
} attempt;

static void give_up(void *self, const char *message)
{
    attempt *a = self;
    snprintf(a->message, FAILURE_ROOM, "%s", message);
    longjmp(a->escape, 1);
}

void arena_try(arena *mem, arena_job *job, int k, void *context, char failure[FAILURE_ROOM])
{
    const arena before = *mem;
    attempt a;
    a.message = failure;
    if (!setjmp(a.escape)) job(arena_handle(mem, give_up, &a), k, context);
    arena_handle(mem, before.on_failure, before.context);
}
