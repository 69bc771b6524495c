#include "methods/network/tournament.h"
#include "support/support.h"

static void the_winner_is_the_first_of_the_largest(void **state)
{
    const int counts[] = {1, 15, 16, 17, 255, 256, 257, 5000};
    rng g = {1};
    for (size_t l = 0; l < sizeof counts / sizeof *counts; l++) {
        int count = counts[l];
        tournament T = tournament_new(*state, count);
        float *score = NEW(*state, float, count);
        for (int round = 0; round < 600; round++) {
            int best = NONE;
            for (int k = 0; k < count; k++)
                if (score[k] > (best == NONE ? 0 : score[best])) best = k;
            assert_int_equal(tournament_winner(&T), best);
            if (best != NONE) tournament_set(&T, best, score[best] = 0);
            for (int changes = round < 100 ? 4 : 0; changes > 0; changes--) {
                int k = random_integer(&g, 0, count - 1);
                tournament_set(&T, k, score[k] = (float)random_integer(&g, 0, 9));
            }
        }
        assert_int_equal(tournament_winner(&T), NONE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_winner_is_the_first_of_the_largest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
