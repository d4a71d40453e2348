/* deem's own threads leave signals to the game, and are not waited for after a fork. */
#include "suites.h"
#include "support/scene.h"
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static scene *create_crowd(void) {
    scene *crowd = scene_create(
        &(scene_setup){.seed = 3, .agents = 700, .contexts = 5, .config.thread_count = 4});
    scene_tick(crowd);
    return crowd;
}

START_TEST(a_signal_that_the_game_blocks_later_waits_for_the_game) {
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGPIPE};
    scene *crowd = create_crowd();
    sigset_t wanted;
    sigset_t before;
    sigemptyset(&wanted);
    sigaddset(&wanted, numbers[_i]);
    pthread_sigmask(SIG_BLOCK, &wanted, &before);
    REQUIRE(!sigismember(&before, numbers[_i]));
    kill(getpid(), numbers[_i]);
    scene_tick(crowd);
    scene_destroy(crowd);
    /* A worker that took the signal would have handled it by the time that it was joined. */
    sigset_t pending;
    sigpending(&pending);
    REQUIRE(sigismember(&pending, numbers[_i]));
    int received = 0;
    sigwait(&wanted, &received);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
END_TEST

START_TEST(the_child_of_a_fork_ticks_as_its_parent_does_and_can_destroy) {
    scene *crowd = create_crowd();
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    pid_t child = fork();
    REQUIRE(child >= 0);
    for (int step = 0; step < 5; step++) {
        scene_tick(crowd);
    }
    uint64_t decisions = scene_decisions(crowd);
    scene_destroy(crowd);
    if (child == 0) {
        _exit(write(ends[1], &decisions, sizeof decisions) != sizeof decisions);
    }
    int status = -1;
    uint64_t of_child = 0;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    REQUIRE(read(ends[0], &of_child, sizeof of_child) == sizeof of_child);
    REQUIRE(of_child == decisions);
}
END_TEST

void add_worker_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "workers");
    tcase_add_loop_test(tests, a_signal_that_the_game_blocks_later_waits_for_the_game, 0, 5);
    tcase_add_test(tests, the_child_of_a_fork_ticks_as_its_parent_does_and_can_destroy);
}
