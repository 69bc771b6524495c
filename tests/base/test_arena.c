#include "support/support.h"

#include <stdint.h>
#include <string.h>

#include "base/random.h"

enum { BLOCKS = 300 };

static void assert_filled(const unsigned char *block, int size, int value)
{
    for (int k = 0; k < size; k++)
        assert_int_equal(block[k], value);
}

/* Sizes fall on both sides of the largest that is cut from a chunk. */
static void allocate_and_resize(arena *mem, void *context)
{
    (void)context;
    rng g = {7};
    unsigned char *block[BLOCKS];
    int size[BLOCKS];
    for (int k = 0; k < BLOCKS; k++) {
        size[k] = random_integer(&g, 0, k % 3 ? 40 : 6000);
        block[k] = NEW(mem, unsigned char, size[k]);
        assert_filled(block[k], size[k], 0);
        memset(block[k], k % 251, (size_t)size[k]);

        int moved = random_integer(&g, 0, k), before = size[moved];
        size[moved] = random_integer(&g, 0, k % 2 ? 40 : 6000);
        RESIZE(mem, block[moved], size[moved]);
        assert_filled(block[moved], before < size[moved] ? before : size[moved], moved % 251);
        memset(block[moved], moved % 251, (size_t)size[moved]);
    }
    for (int k = 0; k < BLOCKS; k++) {
        assert_int_equal((uintptr_t)block[k] % _Alignof(max_align_t), 0);
        assert_filled(block[k], size[k], k % 251);
    }
}

static void blocks_are_aligned_apart_and_keep_their_contents(void **state)
{
    allocate_and_resize(*state, NULL);
    assert_survives_failed_allocations(allocate_and_resize, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(blocks_are_aligned_apart_and_keep_their_contents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
