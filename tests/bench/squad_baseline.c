/* The tree of squad.c, written as plain ifs. The numbers are its leaves' ids and masks. */
#include "squad.h"

static void run_first_branch(squad_soldier *soldier) {
    squad_note(soldier, 2);
    if (squad_senses_any(soldier, 3, 1) && squad_senses_any(soldier, 5, 6)) {
        squad_note(soldier, 6);
    }
}

/* The decision that the second branch makes when no work is running: the work to start, or 0. */
static uint32_t choose_work(squad_soldier *soldier) {
    if (!squad_senses_any(soldier, 9, 6)) {
        if (squad_senses_any(soldier, 12, 24)) {
            return 13;
        }
        squad_note(soldier, 16);
        return 0;
    }
    if (!squad_senses_any(soldier, 18, 96)) {
        return 31;
    }
    squad_note(soldier, 19);
    if (!squad_senses_any(soldier, 22, 384)) {
        return 23;
    }
    if (squad_senses_any(soldier, 25, 512)) {
        squad_note(soldier, 26);
        return 0;
    }
    if (squad_senses_any(soldier, 28, 1024)) {
        squad_note(soldier, 29);
        return 0;
    }
    return 31;
}

void squad_tick_by_hand(squad_soldier *soldiers, size_t count) {
    for (squad_soldier *soldier = soldiers; soldier < soldiers + count; soldier++) {
        run_first_branch(soldier);
        uint32_t work = soldier->work ? soldier->work : choose_work(soldier);
        if (work && squad_work(soldier, work) == DEEM_SUCCESS) {
            if (work == 13) {
                squad_note(soldier, 14);
            }
            work = 0;
        }
        soldier->work = work;
        squad_note(soldier, 32);
    }
}

/* Finishes the work that was running when the tick began, if it is this one. */
static void stop_work(squad_soldier *soldier, uint32_t *old, uint32_t work) {
    if (*old == work) {
        squad_note(soldier, SQUAD_FINISH + work);
        *old = 0;
    }
}

/* Starts the work or goes on with it. Returns whether it has succeeded. */
static bool go_on(squad_soldier *soldier, uint32_t *old, uint32_t work) {
    if (*old == work) {
        *old = 0;
    } else {
        squad_note(soldier, SQUAD_START + work);
    }
    if (squad_work(soldier, work) == DEEM_RUNNING) {
        soldier->work = work;
        return false;
    }
    squad_note(soldier, SQUAD_FINISH + work);
    return true;
}

static void react(squad_soldier *soldier, uint32_t *old) {
    if (!squad_senses_any(soldier, 9, 6)) {
        if (!squad_senses_any(soldier, 12, 24)) {
            stop_work(soldier, old, 13);
            squad_note(soldier, 16);
        } else if (go_on(soldier, old, 13)) {
            squad_note(soldier, 14);
        }
        return;
    }
    stop_work(soldier, old, 13);
    if (!squad_senses_any(soldier, 18, 96)) {
        stop_work(soldier, old, 23);
        go_on(soldier, old, 31);
        return;
    }
    squad_note(soldier, 19);
    if (!squad_senses_any(soldier, 22, 384)) {
        go_on(soldier, old, 23);
        return;
    }
    stop_work(soldier, old, 23);
    if (squad_senses_any(soldier, 25, 512)) {
        squad_note(soldier, 26);
    } else if (squad_senses_any(soldier, 28, 1024)) {
        squad_note(soldier, 29);
    } else {
        go_on(soldier, old, 31);
    }
}

void squad_react_by_hand(squad_soldier *soldiers, size_t count) {
    for (squad_soldier *soldier = soldiers; soldier < soldiers + count; soldier++) {
        run_first_branch(soldier);
        uint32_t old = soldier->work;
        soldier->work = 0;
        react(soldier, &old);
        if (old) {
            squad_note(soldier, SQUAD_FINISH + old);
        }
        squad_note(soldier, 32);
    }
}
