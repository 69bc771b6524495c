/* Open addressing with linear probing, in a table that is never more than half full. */
#include "io/programs/names.h"

bool span_is(span s, const char *keyword)
{
    for (int k = 0; k < s.length; k++) {
        int c = (unsigned char)s.first[k];
        if (!keyword[k] || keyword[k] != (c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c))
            return false;
    }
    return !keyword[s.length];
}

bool span_among(span s, const char *const *keywords)
{
    for (; *keywords; keywords++)
        if (span_is(s, *keywords)) return true;
    return false;
}

bool opens_with_comment(const char *file, const char *text)
{
    for (; *(file += strspn(file, " \t\r\n")) == *text; file += strcspn(file, "\n"))
        if (strncmp(file, text, strlen(text)) == 0) return true;
    return false;
}

/* FNV-1a, with the well-mixed high bits folded into the low ones that choose the slot. */
static size_t hash(span name)
{
    uint64_t h = 0xcbf29ce484222325;
    for (int k = 0; k < name.length; k++)
        h = (h ^ (unsigned char)name.first[k]) * 0x100000001b3;
    return h ^ h >> 29;
}

/* The slot that holds the name, or the empty one where it belongs. */
static struct slot *locate(const names *t, span name)
{
    for (size_t at = hash(name);; at++) {
        struct slot *s = &t->slot[at & (t->room - 1)];
        if (!s->first || span_equal((span){s->first, s->length}, name)) return s;
    }
}

static void grow(names *t)
{
    names old = *t;
    t->room = old.room ? 4 * old.room : 256;
    t->slot = NEW(t->mem, struct slot, t->room);
    for (size_t k = 0; k < old.room; k++)
        if (old.slot[k].first)
            *locate(t, (span){old.slot[k].first, old.slot[k].length}) = old.slot[k];
}

int names_find(const names *t, span name)
{
    if (!t->room) return NONE;
    const struct slot *s = locate(t, name);
    return s->first ? s->number : NONE;
}

bool names_add(names *t, span name, int number)
{
    if (2 * t->count >= t->room) grow(t);
    struct slot *s = locate(t, name);
    if (s->first) return false;
    *s = (struct slot){name.first, name.length, number};
    t->count++;
    return true;
}

const char *names_add_fresh(names *t, const char *stem)
{
    const char *name = stem;
    for (int k = 2; !names_add(t, span_of(name), 0); k++)
        name = arena_printf(t->mem, "%s_%d", stem, k);
    return name;
}
